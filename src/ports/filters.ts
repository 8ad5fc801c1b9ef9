import { type Journey, type Ride, ridesOf, transfersOf } from "../model/journey.ts";
import { lineMatcher } from "../model/line.ts";
import { modesPassing } from "../model/mode.ts";
import { nameMatcher } from "../model/names.ts";
import { isPushedPast } from "../model/status.ts";
import { DAY, MINUTE } from "../model/time.ts";
import { actual, type BoardEntry, type Service } from "../model/trip.ts";
import type { Board, BoardQuery, JourneyFilters } from "./source.ts";

/** A board's filters, for a source that has to apply them itself. One that was not given lets everything through. */
export function wantedOnBoard(query: Pick<BoardQuery, "line" | "modes" | "towards" | "towardsSpellings">) {
  const { line, modes, towards, towardsSpellings } = query;
  const passing = modesPassing(modes);
  return {
    line: line === undefined ? () => true : lineMatcher(line),
    mode: (service: Pick<Service, "mode">): boolean => passing.includes(service.mode),
    /** For the sign, or the name of a later stop. */
    place: towards === undefined ? (_name: string) => true : nameMatcher(towards, towardsSpellings),
  };
}

/** A board from the rows that a service has given, of which there may be more than were wanted. */
export function boardOf(rows: readonly BoardEntry[], { time, count }: Pick<BoardQuery, "time" | "count">): Board {
  const inOrder = rows.toSorted((a, b) => actual(a.moment) - actual(b.moment));
  const entries = inOrder.filter(({ moment }) => actual(moment) <= time + DAY).slice(0, count);
  const last = entries.at(-1);
  if (!last) return { entries, next: inOrder[0] };
  return {
    entries,
    late: inOrder.slice(entries.length).filter(({ moment }) => isPushedPast(moment, actual(last.moment))),
  };
}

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
