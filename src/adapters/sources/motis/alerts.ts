import { decodeHTMLStrict } from "entities/decode";
import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { Instant } from "../../../model/time.ts";
import { type Alert, distinctAlerts } from "../../../model/trip.ts";
import { Time, Word } from "./api.ts";

const MAX_TITLE = 200;
const MAX_TEXT = 1000;
const NO_EFFECT_TOLD = ["UNKNOWN_EFFECT", "OTHER_EFFECT"];

/** An open end is missing, or the first second of 1970. */
const Bound = Time.optional()
  .catch(undefined)
  .transform((time) => time || undefined);

const Notice = z.object({
  headerText: Word,
  descriptionText: Word,
  effect: Word,
  url: z.httpUrl().max(500).optional().catch(undefined),
  impactPeriod: z.array(z.object({ start: Bound, end: Bound })).nullish(),
});
type Notice = z.infer<typeof Notice>;

/** A notice that cannot be read must not take its train with it. */
export const Notices = z
  .array(Notice.optional().catch(undefined))
  .catch([])
  .transform((notices) => notices.filter((notice) => notice !== undefined));

/** Some feeds write their notices in HTML. */
const fromHtml = (html: string | null | undefined, maxLength: number): string =>
  plainText(decodeHTMLStrict(html ?? ""), maxLength);

function alertDuring(notice: Notice, from: Instant, until: Instant): Alert[] {
  const periods = notice.impactPeriod ?? [];
  const period = periods.find(({ start = -Infinity, end = Infinity }) => start <= until && end > from);
  const text = fromHtml(notice.descriptionText, MAX_TEXT);
  const title = fromHtml(notice.headerText, MAX_TITLE) || plainText(text, MAX_TITLE);
  if (!title || (periods.length > 0 && !period)) return [];
  const effect = notice.effect && !NO_EFFECT_TOLD.includes(notice.effect) ? notice.effect : "";
  return [
    {
      title,
      text: text && text !== title ? text : undefined,
      effect: plainText(effect, 40).toLowerCase() || undefined,
      from: period?.start,
      until: period?.end,
      url: notice.url && new URL(notice.url).href,
    },
  ];
}

/** Those in force at some time between the two. MOTIS also hands out the notices for other days. */
export function alertsDuring(notices: readonly Notice[], from: Instant, until: Instant): Alert[] | undefined {
  const alerts = distinctAlerts(notices.flatMap((notice) => alertDuring(notice, from, until)));
  return alerts.length > 0 ? alerts : undefined;
}
