import { changeNeedsOf, neededSeconds, usualChangeSeconds, VIA_SPARE_SECONDS } from "../../model/change-time.ts";
import { type Journey, lastLeg, type Ride, ridesOf } from "../../model/journey.ts";
import { metresApart } from "../../model/stations.ts";
import { HOUR, MINUTE, SECOND } from "../../model/time.ts";
import { walkSeconds } from "../../model/walk.ts";
import type { JourneyFilters } from "../../ports/source.ts";
import { arrives, leaves } from "./journey-order.ts";

export interface Stopover extends JourneyFilters {
  stayMinutes: number;
}

/** The way to the via and the way on as one journey, if there is time between them. Their fares do not add up to one. */
export function joined(first: Journey, second: Journey, stopover: Stopover): Journey | undefined {
  const [before, [after, ...rest]] = [lastLeg(first), second.legs];
  if (stopover.stayMinutes === 0 && before.kind === "ride" && after.kind === "ride" && goesThrough(before, after)) {
    return { legs: [...first.legs.slice(0, -1), asOneRide(before, after), ...rest] as Journey["legs"] };
  }
  const hasTime = leaves(second) - arrives(first) >= secondsBetween(first, second, stopover) * SECOND;
  return hasTime ? { legs: [...first.legs, ...second.legs] } : undefined;
}

function secondsBetween(first: Journey, second: Journey, stopover: Stopover): number {
  const stay = stopover.stayMinutes * 60;
  const [before, after] = [ridesOf(first).at(-1), ridesOf(second)[0]];
  if (!before || !after) return stay;
  const usual = usualChangeSeconds(before, after) + VIA_SPARE_SECONDS;
  const walk = walkSeconds(metresApart(lastLeg(first).to.stop, second.legs[0].from.stop) ?? 0);
  return Math.max(stay, neededSeconds(Math.max(usual, walk), 0, changeNeedsOf(stopover)));
}

/** Some sources name a run anew at each stop. It is then known by its number, or by leaving as it arrives. */
function goesThrough(before: Ride, after: Ride): boolean {
  const halt = after.from.departure.planned - before.to.arrival.planned;
  if (before.to.stop.id !== after.from.stop.id || halt < 0 || halt > HOUR) return false;
  if (before.ref.key === after.ref.key) return true;
  const isAlike = (["mode", "line", "number", "towards"] as const).every((field) => before[field] === after[field]);
  if (!isAlike || before.to.platform !== after.from.platform) return false;
  return before.number !== undefined || (before.towards !== undefined && halt <= MINUTE);
}

function asOneRide(before: Ride, after: Ride): Ride {
  const alerts = new Map([...(before.alerts ?? []), ...(after.alerts ?? [])].map((a) => [JSON.stringify(a), a]));
  return {
    ...before,
    to: after.to,
    stops: [...before.stops, { ...before.to, ...after.from, arrival: before.to.arrival }, ...after.stops],
    wheelchair: before.wheelchair === after.wheelchair ? before.wheelchair : "unknown",
    alerts: alerts.size > 0 ? [...alerts.values()] : undefined,
  };
}
