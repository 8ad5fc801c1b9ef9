import { quoted } from "../../lib/text.ts";
import type { JudgedJourney, Verdict } from "../../model/connection.ts";
import { connectionOnto, isAtRisk, isTooShort } from "../../model/connection.ts";
import { lastLeg, type Ride } from "../../model/journey.ts";
import { clockText, durationText, type Frame } from "./times.ts";
import { codeText, joined } from "./words.ts";

/** The warning for a tight change onto a ride, with the next way on where one is known. */
export function tightNote(ride: Ride, journey: JudgedJourney, frame: Frame): string | undefined {
  const connection = connectionOnto(ride, journey);
  if (connection?.status !== "tight") return undefined;
  const { wayOn, arrivalIfMissed } = connection;
  const warning = `TIGHT: ${needText(connection)}.`;
  if (!wayOn || arrivalIfMissed === undefined) return warning;
  const { line, departure } = wayOn;
  const next = joined([line && codeText(line), `at ${clockText(departure, ride.from.stop.zone, frame)}`], " ");
  const end = clockText(arrivalIfMissed, lastLeg(journey).to.stop.zone, frame);
  return `${warning} If missed: ${next}, arriving ${end}.`;
}

/** Follows "change: " or "The change is ". */
export function missedText({ minutes, neededMinutes, hasTime, reported }: Verdict): string {
  // The traveller has ridden past it, or let the next ride go.
  if (hasTime) return "MISSED";
  const basis = reported ? "with the reported delay" : "on expected times";
  if (minutes < 0) return `MISSED by ${durationText(-minutes)} ${basis}`;
  return `MISSED ${basis}: ${minutes} min to change, ${neededMinutes} min needed`;
}

/** A change that is at risk, as a sentence that stands alone. */
export function riskText(connection: Verdict): string {
  const { stop, status, minutes } = connection;
  const change = `The change at ${quoted(stop.name)} is`;
  if (status === "missed") return `${change} ${missedText(connection)}.`;
  if (status === "cancelled") return `${change} CANCELLED: a ride or a stop does not run.`;
  return `${change} TIGHT: it has ${minutes} min and ${needText(connection)}.`;
}

/** For a reply that has no place for words beside each change. Each is said once, however many offers share it. */
export const riskNotes = (connections: readonly Verdict[]): string[] => [
  ...new Set(connections.filter(isAtRisk).map(riskText)),
];

function needText(connection: Verdict): string {
  if (connection.origin === "forbidden") return "may not be possible, by the timetable";
  const need = `needs about ${durationText(connection.neededMinutes)}`;
  return isTooShort(connection) ? `${need}, so do not count on it` : need;
}
