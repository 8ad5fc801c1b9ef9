import type { Day } from "../../model/time.ts";
import { APPROXIMATE_HEADWAY, type Feed } from "../../timetable/feed.ts";
import { type Groups, groupBy, membersOf } from "../../timetable/router/lists.ts";
import { DAY_SECONDS, dayStartSeconds, serviceDaysIn } from "../../timetable/router/service-days.ts";
import { durationOf, runsOn, slotsOf } from "../../timetable/router/timetable.ts";
import { countOf, indexOf, stringAt } from "../../timetable/strings.ts";
import { parseDate, parseTime } from "../gtfs/values.ts";
import type { TripDescriptor } from "./message.ts";

export interface Found {
  slot: number;
  day: Day;
  /** How much later than its slot a vehicle that runs by headway set out. */
  shift: number;
}

/** With how many seconds the time asked about lies before its start or after its end. */
export type Nearest = Found & { away: number };

/** Finds what live data names by id. One serves a feed for good, as it remembers what it has looked up. */
export interface Lookup {
  stop(id: string | undefined): number | undefined;
  route(id: string | undefined): number | undefined;
  trip(id: string | undefined): number | undefined;
  tripsOf(route: number): Int32Array;
  /** `around`, in seconds since 1970, decides the day if the descriptor names none. */
  run(descriptor: TripDescriptor, around: number): Nearest | undefined;
}

export function lookupFor({ stops, routes, trips, timetable }: Feed): Lookup {
  const routeNumbers = new Map(Array.from({ length: countOf(routes.id) }, (_, n) => [stringAt(routes.id, n), n]));
  let tripsByRoute: Groups | undefined;

  const stop = remembered((id) => indexOf(stops.id, stops.byId, id));
  const route = remembered((id) => routeNumbers.get(id));
  const trip = remembered((id) => indexOf(trips.id, trips.byId, id));
  function tripsOf(route: number): Int32Array {
    tripsByRoute ??= groupBy(trips.route, routeNumbers.size);
    return membersOf(tripsByRoute, route);
  }

  function slotsFor({ tripId, routeId, directionId }: TripDescriptor, start: number | undefined): number[] {
    if (tripId) {
      const named = trip(tripId);
      if (named === undefined) return [];
      const slots = slotsOf(timetable, named);
      if (!trips.headway[named]) return slots;
      if (start === undefined) return [];
      const offBy = (slot: number) => Math.abs(timetable.slotTime[slot]! - start);
      const nearest = slots.sort((a, b) => offBy(a) - offBy(b)).slice(0, 1);
      return trips.headway[named] === APPROXIMATE_HEADWAY ? nearest : nearest.filter((slot) => offBy(slot) === 0);
    }
    const line = route(routeId);
    if (line === undefined || start === undefined) return [];
    const ofDirection = tripsOf(line).filter(
      (one) => directionId === undefined || trips.direction[one] === directionId,
    );
    const patterns = new Set(Array.from(ofDirection, (one) => timetable.tripPattern[one]!).filter((one) => one >= 0));
    return [...patterns].flatMap((pattern) => {
      const slots = [];
      for (let slot = timetable.slotStart[pattern]!; slot < timetable.slotStart[pattern + 1]!; slot++) {
        if (timetable.slotTime[slot] === start && ofDirection.includes(timetable.slotTrip[slot]!)) slots.push(slot);
      }
      return slots;
    });
  }

  function run(descriptor: TripDescriptor, around: number): Nearest | undefined {
    const start = descriptor.startTime ? parseTime(descriptor.startTime) : undefined;
    const stated = descriptor.startDate ? parseDate(descriptor.startDate) : undefined;
    const span = { from: around - DAY_SECONDS / 2, until: around + DAY_SECONDS / 2 };
    const days = stated === undefined ? serviceDaysIn(timetable, span).map(({ day }) => day) : [stated];

    const candidates: Nearest[] = [];
    for (const slot of slotsFor(descriptor, start)) {
      const trip = timetable.slotTrip[slot]!;
      const shift = start !== undefined && trips.headway[trip] ? start - timetable.slotTime[slot]! : 0;
      for (const day of days) {
        if (!runsOn(timetable, timetable.tripService[trip]!, day)) continue;
        const leaves = dayStartSeconds(day, timetable.zone) + timetable.slotTime[slot]!;
        const away = Math.max(0, leaves - around, around - leaves - durationOf(timetable, slot));
        if (stated !== undefined || away <= DAY_SECONDS / 2) candidates.push({ slot, day, shift, away });
      }
    }
    const [best, second] = candidates.sort((a, b) => a.away - b.away);
    // Two trips that fit a route and a start time equally well: to pick one would be a guess.
    return second && second.day === best?.day ? undefined : best;
  }

  return { stop, route, trip, tripsOf, run };
}

/** Only what was found is kept, so memory is bounded by the feed and not by what a publisher sends. */
function remembered(find: (id: string) => number | undefined): (id: string | undefined) => number | undefined {
  const known = new Map<string, number>();
  return (id) => {
    if (!id) return undefined;
    const found = known.get(id) ?? find(id.trim());
    if (found !== undefined) known.set(id, found);
    return found;
  };
}
