import * as z from "zod/v4";
import { speaksOfAccess } from "../../../model/alert.ts";
import { isTrain } from "../../../model/mode.ts";
import { destinationIn } from "../../../model/sign.ts";
import { specialBus } from "../../../model/special-buses.ts";
import type { Alert } from "../../../model/trip.ts";
import { actual, distinctAlerts, type Service } from "../../../model/trip.ts";
import { RAILWAYS, tripRef } from "./ids.ts";
import { modeOf } from "./modes.ts";
import type { CallXml } from "./read-call.ts";
import type { ResponseContext } from "./read-context.ts";
import { concernsStop, type Situation } from "./read-situations.ts";
import { Flag, group, many, Text } from "./xml.ts";

export const ServiceXml = z.object({
  OperatingDayRef: z.string().regex(/^\d{4}-\d\d-\d\d/),
  JourneyRef: z.string().min(1).max(200),
  Mode: z.object({
    PtMode: z.string(),
    ShortName: Text.optional(),
    BusSubmode: Text.optional(),
  }),
  ProductCategory: group({ ShortName: Text.optional() }).optional(),
  PublishedServiceName: Text.optional(),
  TrainNumber: Text.optional(),
  OperatorRef: z.string().optional(),
  OriginText: Text.optional(),
  DestinationText: Text.optional(),
  Attribute: many(group({ Code: z.string().optional(), UserText: Text.optional() })),
  Cancelled: Flag,
  Deviation: Flag,
  Unplanned: Flag,
  UndefinedDelay: Flag,
  SituationFullRefs: group({ SituationFullRef: many(z.object({ SituationNumber: z.string() })) }).optional(),
});
export type ServiceXml = z.infer<typeof ServiceXml>;

/** Access that must be booked ahead is in neither list: it is no plain yes. */
const ACCESSIBLE = ["PLATFORM_ACCESS_WITHOUT_ASSISTANCE", "PLATFORM_ACCESS_WITH_ASSISTANCE"];
const ALTERNATIVE = "ALTERNATIVE_TRANSPORT";
const INACCESSIBLE = ["PLATFORM_NOT_WHEELCHAIR_ACCESSIBLE", ALTERNATIVE];
/** This remark is free text, with no standard code. */
const NO_WHEELCHAIRS = /^(?:nicht rollstuhlgängig|not (?:wheelchair.accessible|accessible (?:by|for|to) wheelchair))/i;

function wheelchairAccess(
  service: ServiceXml,
  used: CallXml[],
  alerts: Alert[] = [],
): Pick<Service, "wheelchair" | "barriers"> {
  if (service.Attribute.some(({ UserText }) => NO_WHEELCHAIRS.test(UserText ?? ""))) return { wheelchair: "no" };
  const barriers = used
    .filter(({ NameSuffix = "" }) => INACCESSIBLE.includes(NameSuffix))
    .map((call) => ({ stop: call.StopPointName, hasAlternative: call.NameSuffix === ALTERNATIVE || undefined }));
  if (barriers.length > 0) return { wheelchair: "no", barriers };
  const isOpen = used.length > 0 && used.every(({ NameSuffix = "" }) => ACCESSIBLE.includes(NameSuffix));
  if (!isOpen) return {};
  // The codes are the timetable's, and know of no broken lift.
  return { wheelchair: alerts.some((alert) => alert.stops && speaksOfAccess(alert)) ? "unknown" : "yes" };
}

/** By the attribute codes of the Swiss timetable. The first that a service has counts. */
const BIKE = [
  ["A__VN", "no"],
  ["A__VR", "reservation"],
  ["A__VB", "yes"],
] as const;
const RESERVATION = [
  ["A__RR", "required"],
  ["A___R", "optional"],
] as const;

/** With the names of those of the calls' stops that it is about. */
function atStops(situation: Situation, calls: CallXml[]): Alert {
  const concerned = calls.filter((call) => concernsStop(situation, call.StopPointRef, call.StopPointName));
  const stops = [...new Set(concerned.map((call) => call.StopPointName))];
  return situation.isAboutStops && stops.length > 0 ? { ...situation.alert, stops } : situation.alert;
}

const isInForceAt = ({ periods }: Situation, call: CallXml): boolean =>
  periods.length === 0 ||
  periods.some(({ start, end }) =>
    [call.ServiceArrival, call.ServiceDeparture].some((at) => at && actual(at) >= start && at.planned < end),
  );

function alertsOf(service: ServiceXml, context: ResponseContext, calls: CallXml[]) {
  const linked = (service.SituationFullRefs?.SituationFullRef ?? []).map(({ SituationNumber }) =>
    context.situations.get(SituationNumber),
  );
  const alerts = linked.map((it): Alert => (it ? atStops(it, calls) : { title: context.titles.unexplained }));
  // The service links a stop's notice to only some of the rides from there.
  for (const situation of context.situations.values()) {
    if (linked.includes(situation)) continue;
    const alert = atStops(
      situation,
      calls.filter((call) => isInForceAt(situation, call)),
    );
    if (alert.stops) alerts.push(alert);
  }
  if (service.Deviation) alerts.push({ title: context.titles.detour, effect: "detour" });
  if (service.Unplanned) alerts.push({ title: context.titles.extra, effect: "additional_service" });
  if (service.UndefinedDelay) alerts.push({ title: context.titles.unknownDelay, effect: "significant_delays" });
  return alerts.length > 0 ? distinctAlerts(alerts) : undefined;
}

const SUBMODES = new Map<string, "replacement" | "school">([
  ["railReplacementBus", "replacement"],
  ["schoolBus", "school"],
  ["schoolAndPublicServiceBus", "school"],
]);

/** `used` are the calls where the traveller gets on or off, and `calls` those whose stops' alerts count. */
export function toService(xml: ServiceXml, context: ResponseContext, used: CallXml[], calls = used): Service {
  const category = xml.ProductCategory?.ShortName || xml.Mode.ShortName || "";
  const mode = modeOf(xml.Mode.PtMode, category);
  const name = xml.PublishedServiceName || category;
  if (!name) throw new Error("A service needs a name.");
  const has = ([code]: readonly string[]) => xml.Attribute.some(({ Code }) => Code === code);
  const alerts = alertsOf(xml, context, calls);
  return {
    ref: tripRef({ day: xml.OperatingDayRef.slice(0, 10), journey: xml.JourneyRef }),
    mode,
    line: isTrain(mode) ? name.replace(/^([A-Z]+)(\d)/, "$1 $2") : name,
    number: (isTrain(mode) && xml.TrainNumber) || undefined,
    ...specialBus(mode, { names: [name, category], stated: SUBMODES.get(xml.Mode.BusSubmode ?? "") }),
    towards: destinationIn(xml.DestinationText, { line: name, number: xml.TrainNumber }),
    operator: RAILWAYS.find(({ number }) => number === xml.OperatorRef?.replace(/^ojp:/, ""))?.name,
    cancelled: xml.Cancelled,
    reservation: RESERVATION.find(has)?.[1],
    ...wheelchairAccess(xml, used, alerts),
    bike: BIKE.find(has)?.[1],
    alerts,
  };
}
