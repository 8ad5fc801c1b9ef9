import { quoted } from "../../lib/text.ts";
import { isTooShort } from "../../model/connection.ts";
import type { NoticeOf } from "../../model/notice.ts";
import type { Margin } from "../../model/notices/journeys.ts";
import { clockIn, durationText, type Frame } from "./times.ts";
import { codeText, joined } from "./words.ts";

export const WITH_CHECK_IN = " with the check before boarding";
export const NO_TIME_LOST = ", so no time is lost";
export const WAITS = "a timed connection: the next vehicle waits, if the delay is small";

/** The warning for a tight change, with the next way on where one is known. */
export function tightText({ margin, wayOn }: NoticeOf<"tight_change">, frame: Frame): string {
  const warning = `TIGHT: ${needText(margin)}.`;
  if (!wayOn) return warning;
  const next = joined([wayOn.line && codeText(wayOn.line), `at ${clockIn(wayOn.departure, frame)}`], " ");
  return `${warning} If missed: ${next}, arriving ${clockIn(wayOn.arrival, frame)}${wayOn.losesNoTime ? NO_TIME_LOST : ""}.`;
}

/** Follows "change: " or "The change is ". */
export function missedText({ minutes, neededMinutes, hasTime, reported, waits, checkIn }: Margin): string {
  // The traveller has ridden past it, or let the next ride go.
  if (hasTime) return "MISSED";
  const times = reported ? "with the reported delay" : "on expected times";
  const basis = waits ? `${times} (a timed connection, but it may not wait so long: ask the staff)` : times;
  if (minutes < 0) return `MISSED by ${durationText(-minutes)} ${basis}`;
  return `MISSED ${basis}: ${minutes} min to change, ${neededMinutes} min needed${checkIn ? WITH_CHECK_IN : ""}`;
}

/** A change that is at risk, as a sentence that stands alone. */
export function riskText({ stop, margin }: NoticeOf<"change_at_risk">): string {
  const { status, minutes } = margin;
  const change = `The change at ${quoted(stop)} is`;
  if (status === "missed") return `${change} ${missedText(margin)}.`;
  if (status === "cancelled") return `${change} CANCELLED: a ride or a stop does not run.`;
  return `${change} TIGHT: it has ${minutes} min and ${needText(margin)}.`;
}

function needText(margin: Margin): string {
  if (margin.origin === "forbidden") return "may not be possible, by the timetable";
  if (margin.waits && !margin.checkIn) return "works only if the next vehicle waits, as it is meant to: tell the staff";
  if (margin.neededMinutes === 0) return "leaves little or no time to spare";
  const need = `needs about ${durationText(margin.neededMinutes)}${margin.checkIn ? WITH_CHECK_IN : ""}`;
  return isTooShort(margin) ? `${need}, so do not count on it` : need;
}
