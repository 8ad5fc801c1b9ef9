import * as z from "zod/v4";
import {
  callsWithin,
  isForBusesOnly,
  NO_SERVICE,
  speaksOfStop,
  speaksOfStretch,
  wordedAlert,
} from "../../../model/alert.ts";
import type { Instant } from "../../../model/time.ts";
import { type Alert, distinctAlerts, type Moment, type Service } from "../../../model/trip.ts";
import { Time, Word } from "./api.ts";

/** An open end is missing, or the first second of 1970. */
const Bound = Time.optional()
  .catch(undefined)
  .transform((time) => time || undefined);

const Notice = z.object({
  headerText: Word,
  descriptionText: Word,
  cause: Word,
  causeDetail: Word,
  effect: Word,
  effectDetail: Word,
  url: z.httpUrl().max(500).optional().catch(undefined),
  impactPeriod: z.array(z.object({ start: Bound, end: Bound })).nullish(),
  communicationPeriod: z.array(z.unknown()).nullish().catch(undefined),
});
type Notice = z.infer<typeof Notice>;

/** A notice that cannot be read must not take its train with it. */
export const Notices = z
  .array(Notice.optional().catch(undefined))
  .catch([])
  .transform((notices) => notices.filter((notice) => notice !== undefined));

const wordsOf = (notice: Notice) =>
  wordedAlert({ ...notice, header: notice.headerText, description: notice.descriptionText });

function alertDuring(notice: Notice, from: Instant, until: Instant): Alert[] {
  const periods = notice.impactPeriod ?? [];
  const period = periods.find(({ start = -Infinity, end = Infinity }) => start <= until && end > from);
  const words = wordsOf(notice);
  if (!words || (periods.length > 0 && !period)) return [];
  const url = notice.url ? new URL(notice.url).href : words.url;
  return [{ ...words, from: period?.start, until: period?.end, url }];
}

/**
 * Whether a call is cancelled by one of its ride's own notices, which MOTIS shows but does not act on. It does not pass
 * on what else a notice names, so one that speaks of a stretch or a stop, or is at only some of the stops, is left alone.
 */
export function isClosedBy(
  ofRide: readonly Notice[],
  ofCalls: readonly (readonly Notice[])[],
): (arrival?: Moment, departure?: Moment) => boolean {
  const periods = ofRide.flatMap((notice) => {
    const words = notice.effect === "NO_SERVICE" ? wordsOf(notice) : undefined;
    if (words?.effect !== NO_SERVICE) return [];
    const said = `${words.title} ${words.text ?? ""}`;
    const atStops = ofCalls.filter((notices) => notices.some(({ headerText }) => headerText === notice.headerText));
    if (speaksOfStretch(said) || speaksOfStop(said) || (atStops.length > 0 && atStops.length < ofCalls.length))
      return [];
    return notice.impactPeriod?.length ? notice.impactPeriod : notice.communicationPeriod?.length ? [] : [{}];
  });
  return (arrival, departure) =>
    periods.some(({ start = -Infinity, end = Infinity }: { start?: number; end?: number }) =>
      callsWithin({ start, end }, arrival?.planned, departure?.planned),
    );
}

/** Those in force at some time between the two. MOTIS also hands out the notices for other days. */
export function alertsDuring(notices: readonly Notice[], from: Instant, until: Instant): Alert[] | undefined {
  const alerts = distinctAlerts(notices.flatMap((notice) => alertDuring(notice, from, until)));
  return alerts.length > 0 ? alerts : undefined;
}

/** MOTIS repeats a ride's own notices at each of its stops. Any other there is the stop's, whichever line it is about. */
export function alertsOfRide(
  service: Service,
  own: readonly Notice[],
  stops: readonly { name: string; alerts: readonly Notice[]; times: readonly Instant[] }[],
  from: Instant,
  until: Instant,
): Alert[] | undefined {
  const atStops = stops.flatMap(({ name, alerts, times }) =>
    (alertsDuring(alerts, Math.min(until, ...times), Math.max(from, ...times)) ?? [])
      .filter((alert) => !isForBusesOnly(alert, service))
      .map((alert) => ({ ...alert, stops: [name] })),
  );
  const alerts = distinctAlerts([...(alertsDuring(own, from, until) ?? []), ...atStops]);
  return alerts.length > 0 ? alerts : undefined;
}
