import { type Journey, type Ride, ridesOf, transfersOf } from "../model/journey.ts";
import { modesPassing } from "../model/mode.ts";
import { MINUTE } from "../model/time.ts";
import { actual } from "../model/trip.ts";
import type { JourneyFilters } from "./source.ts";

/** For a source whose service cannot be told every filter, or need not honour them. Unknown access passes. */
export function obeys(journey: Journey, filters: JourneyFilters): boolean {
  const { modes, maxTransfers = Infinity, minTransferMinutes, wheelchair, bike } = filters;
  const passing = modesPassing(modes);
  const rides = ridesOf(journey);
  const isAllowed = (ride: Ride) =>
    passing.includes(ride.mode) && !(wheelchair && ride.wheelchair === "no") && !(bike && ride.bike === "no");
  const leavesTime = (ride: Ride, index: number) => {
    const before = rides[index - 1];
    if (!before || !minTransferMinutes || ride.stayAboard) return true;
    return actual(ride.from.departure) - actual(before.to.arrival) >= minTransferMinutes * MINUTE;
  };
  return transfersOf(journey) <= maxTransfers && rides.every(isAllowed) && rides.every(leavesTime);
}
