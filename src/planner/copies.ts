import { addTo } from "../lib/groups.ts";
import { lazyFor } from "../lib/lazy.ts";
import { isTrain, MODES } from "../model/mode.ts";
import type { Feed } from "../timetable/feed.ts";
import { plannedCalls } from "../timetable/live-run.ts";
import type { Run } from "../timetable/router/request.ts";
import { DAY_SECONDS, dayStartSeconds } from "../timetable/router/service-days.ts";
import { ALIGHT, BOARD, durationOf, runsOn } from "../timetable/router/timetable.ts";
import { stringAt } from "../timetable/strings.ts";
import type { DuplicateTrip } from "./duplicate-trips.ts";

/* Copies are twins that have one name: a vehicle that its feed publishes again, wholly or for a stretch. */

/** Two copies of a train may be timed this differently at a few of its stops. */
export const SLACK_SECONDS = 10 * 60;
/** Keeps the work linear. */
const MOST_COMPARED = 200;

export interface Halt {
  position: number;
  station: number;
  platform: string;
  /** In seconds since 1970. */
  arrival: number;
  departure: number;
}

export function haltsIn({ timetable, stops }: Feed, { slot, day }: Run): Halt[] {
  const { nodes, flags, planned } = plannedCalls(timetable, slot);
  const start = dayStartSeconds(day, timetable.zone);
  return nodes.flatMap((node, position) => {
    if (!(flags[position]! & (BOARD | ALIGHT))) return [];
    const stop = timetable.nodeStop[node]!;
    const [arrival, departure] = [start + planned[2 * position]!, start + planned[2 * position + 1]!];
    return { position, station: stops.station[stop]!, platform: stringAt(stops.platform, stop), arrival, departure };
  });
}

export const coincide = (a: Halt, b: Halt, seconds = 0): boolean =>
  a.station === b.station &&
  Math.min(Math.abs(a.arrival - b.arrival), Math.abs(a.departure - b.departure)) <= seconds &&
  (!a.platform || !b.platform || a.platform === b.platform);

/** Trains on parallel tracks keep the same times for a few stops, but not for this long. */
export const isLongWay = (halts: readonly Halt[]): boolean => halts.at(-1)!.arrival - halts[0]!.departure >= 20 * 60;

export interface Copy extends DuplicateTrip {
  /** It is nothing but the run that was asked about, or a stretch of it. */
  isWithin: boolean;
}

export function copiesOf(feed: Feed, run: Run): Copy[] {
  if (run.slot < 0) return [];
  const { timetable, trips } = feed;
  const { slotTrip, slotTime, tripService } = timetable;
  const trip = slotTrip[run.slot]!;
  const middleOf = (slot: number) => slotTime[slot]! + durationOf(timetable, slot) / 2;
  const others: Run[] = [];
  for (const slot of namesakesOf(feed, run.slot)) {
    if (slot === run.slot || trips.line[slotTrip[slot]!] !== trips.line[trip]) continue;
    // A stretch after midnight may be of the next service day.
    const days = Math.round((middleOf(run.slot) - middleOf(slot)) / DAY_SECONDS);
    if (!runsOn(timetable, tripService[slotTrip[slot]!]!, run.day + days)) continue;
    const later = slotTime[slot]! + days * DAY_SECONDS - slotTime[run.slot]!;
    if (later < durationOf(timetable, run.slot) && -later < durationOf(timetable, slot))
      others.push({ feed: run.feed, slot, day: run.day + days });
  }
  if (others.length === 0) return [];

  const own = haltsIn(feed, run);
  return others.flatMap((other) => {
    const theirs = haltsIn(feed, other);
    const pairs = theirs.flatMap((their) => {
      const halt = own.find((one) => coincide(one, their)) ?? own.find((one) => coincide(one, their, SLACK_SECONDS));
      return halt ? [[halt, their] as const] : [];
    });
    const together = pairs.flatMap(([halt, their]) => (coincide(halt, their) ? [halt] : []));
    if (together.length < 2) return [];
    const isSame = pairs.length === own.length && pairs.length === theirs.length;
    const hasNumber = stringAt(trips.number, trip) !== "";
    if (!hasNumber && !isSame && !isLongWay(together)) return [];
    // Only their signs tell two portions apart that have no numbers and are cut at the same stops.
    const isPortion = !hasNumber && isSame && trips.sign[trip] !== trips.sign[slotTrip[other.slot]!];
    const shared = pairs.map(([halt, their]): [number, number] => [halt.position, their.position]);
    return { run: other, shared, isWithin: pairs.length === theirs.length && !isPortion };
  });
}

/**
 * The slots of its train number. Without a number, the trains that set out with it or it with them, and the buses or
 * trams that have the same stops, times and sign.
 */
function namesakesOf(feed: Feed, slot: number): number[] {
  const { timetable, trips } = feed;
  const { slotTrip, slotTime, slotStart, slotProfile, tripPattern } = timetable;
  const trip = slotTrip[slot]!;
  const number = stringAt(trips.number, trip);
  if (number) {
    const slots = slotsByNumber(feed).get(number)!;
    return slots.length > MOST_COMPARED ? [] : slots;
  }
  if (isTrain(MODES[trips.mode[trip]!]!)) return [...new Set(companionsBySlot(feed).get(slot))];
  const pattern = tripPattern[trip]!;
  const first = Math.max(slotStart[pattern]!, slot - MOST_COMPARED);
  const end = Math.min(slotStart[pattern + 1]!, slot + MOST_COMPARED);
  const slots: number[] = [];
  for (const step of [-1, 1]) {
    for (let next = slot + step; next >= first && next < end && slotTime[next] === slotTime[slot]; next += step) {
      if (slotProfile[next] === slotProfile[slot] && trips.sign[slotTrip[next]!] === trips.sign[trip]) slots.push(next);
    }
  }
  return slots;
}

const slotsByNumber = lazyFor(({ timetable, trips }: Feed) => {
  const slots = new Map<string, number[]>();
  timetable.slotTrip.forEach((trip, slot) => {
    const number = stringAt(trips.number, trip);
    if (number) addTo(slots, number, slot);
  });
  return slots;
});

/** For the trains without numbers: those of its line that leave a station with it, where one of the two starts. */
const companionsBySlot = lazyFor(({ timetable, trips, stops }: Feed) => {
  const { slotTrip, slotTime, slotProfile, times, tripPattern, callStart, callNode, nodeStop } = timetable;
  const slots = [...slotTrip.keys()].filter(
    (slot) => isTrain(MODES[trips.mode[slotTrip[slot]!]!]!) && !stringAt(trips.number, slotTrip[slot]!),
  );
  /** The station and the time of day, as one number. */
  function departureOf(slot: number, position: number): number {
    const station = stops.station[nodeStop[callNode[callStart[tripPattern[slotTrip[slot]!]!]! + position]!]!]!;
    return station * DAY_SECONDS + ((slotTime[slot]! + times[slotProfile[slot]! + 2 * position + 1]!) % DAY_SECONDS);
  }
  const starting = new Map<number, number[]>();
  for (const slot of slots) addTo(starting, departureOf(slot, 0), slot);

  const companions = new Map<number, number[]>();
  for (const slot of slots) {
    const pattern = tripPattern[slotTrip[slot]!]!;
    for (let position = 0; position < callStart[pattern + 1]! - callStart[pattern]! - 1; position++) {
      const others = starting.get(departureOf(slot, position));
      if (!others || others.length > MOST_COMPARED) continue;
      for (const other of others) {
        if (other === slot || trips.line[slotTrip[other]!] !== trips.line[slotTrip[slot]!]) continue;
        addTo(companions, slot, other);
        if (position > 0) addTo(companions, other, slot);
      }
    }
  }
  return companions;
});
