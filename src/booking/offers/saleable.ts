import { hasChange, judged } from "../../model/connection.ts";
import { arrivalOf, departureOf, type Journey, ridesOf } from "../../model/journey.ts";
import { isCancelled } from "../../model/status.ts";
import type { Instant } from "../../model/time.ts";
import { actual } from "../../model/trip.ts";

/** Why no ticket should be sold for these journeys, out and back. Undefined if nothing speaks against it. */
export function obstacleTo(journeys: readonly Journey[], now: Instant): string | undefined {
  for (const [index, journey] of journeys.entries()) {
    const name = index === 0 ? "The journey" : "The return journey";
    const rides = ridesOf(journey);
    const before = journeys[index - 1];
    if (!rides[0]) return `${name} is all on foot and needs no ticket.`;
    if (actual(rides[0].from.departure) < now) return `${name} has already left.`;
    if (isCancelled(journey)) return `${name} is cancelled.`;
    if (hasChange(judged(journey), "missed")) return `${name} has a change that is missed on expected times.`;
    if (before && actual(departureOf(journey)) < actual(arrivalOf(before))) {
      return `${name} leaves before the outward one arrives.`;
    }
  }
  return undefined;
}
