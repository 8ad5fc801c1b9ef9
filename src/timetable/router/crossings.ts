import { addTo } from "../../lib/groups.ts";
import { CHANGE_SECONDS } from "../../model/change-time.ts";
import { CROSSING_METRES, crossingSeconds, LONGEST_CHANGE_ON_FOOT_METRES } from "../../model/crossing.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import { type Change, changeBetween } from "./interchange.ts";
import { localLinks } from "./local-links.ts";
import type { Network } from "./network.ts";
import { CROSSING, IN_RESERVE, LONG_WALK, NONE, type Timetable } from "./timetable.ts";
import { changeOnFootSeconds, positionOf } from "./walking.ts";
import { overWaterOf } from "./water.ts";

/** Fewer vehicles in a day are no link to count on. */
const REGULAR_RUNS = 6;

interface Station {
  feed: number;
  town: number;
  position: Position;
  /** In its feed's numbers. */
  platforms: Int32Array;
}

function stationsOf(timetable: Timetable, feed: number): Station[] {
  const { stationTown, platformStart, platformStop } = timetable;
  return Array.from(stationTown, (town, station) => {
    const platforms = platformStop.subarray(platformStart[station], platformStart[station + 1]);
    return { feed, town, platforms, position: positionOf(timetable, platforms[0]!)! };
  });
}

/** Each two stations of one town, both ways round. */
function* pairsInTowns(timetables: readonly Timetable[]): Iterable<[Station, Station]> {
  const towns = new Map<number, Station[]>();
  for (const station of timetables.flatMap(stationsOf)) addTo(towns, station.town, station);
  for (const stations of towns.values()) {
    stations.sort((a, b) => a.position.lat - b.position.lat);
    for (const [at, one] of stations.entries()) {
      for (let next = at + 1; next < stations.length; next++) {
        const other = stations[next]!;
        if (metresBetween(one.position, { ...one.position, lat: other.position.lat }) > CROSSING_METRES) break;
        if (metresBetween(one.position, other.position) > CROSSING_METRES) continue;
        yield [one, other];
        yield [other, one];
      }
    }
  }
}

export function shareATown(a: Timetable, b: Timetable): boolean {
  for (const [from, to] of pairsInTowns([a, b])) if (from.feed !== to.feed) return true;
  return false;
}

/**
 * The crossings that a network needs: between the stations of a town that nothing in it links. Of several, each
 * timetable has those that it needs by itself, and what it links alone is not looked at again.
 */
export function crossingsIn(network: Network): Change[] {
  const { timetables } = network;
  const { areOnOneLine, isLinked } = localLinks(network, REGULAR_RUNS);
  const ways: Change[] = [];
  function add(one: Station, other: Station, traits: number, seconds = secondsAcross(one, other)): void {
    for (const from of stopsOf(network, one))
      for (const to of stopsOf(network, other)) ways.push({ from, to, seconds, traits });
  }
  const isWalkable = (from: Station, to: Station) =>
    apart(from, to) <= LONGEST_CHANGE_ON_FOOT_METRES &&
    ![from, to].some(({ feed }) => overWaterOf(timetables[feed]!.waters)(from.position, to.position));

  const links = new Map<Station, Station[]>();
  const gaps: [Station, Station][] = [];
  for (const [from, to] of pairsInTowns(timetables)) {
    const isKnown = timetables.length > 1 && from.feed === to.feed;
    if (isKnown && !hasCrossing(timetables[from.feed]!, from, to)) continue;
    const [starts, ends, seconds] = [stopsOf(network, from), stopsOf(network, to), secondsAcross(from, to)];
    // A feed's own word on the change stands, also where it forbids it.
    if (starts.some((start) => ends.some((end) => changeBetween(network, start, end) !== NONE))) continue;
    if (!isLinked(starts, ends, seconds)) {
      gaps.push([from, to]);
      continue;
    }
    addTo(links, from, to);
    // A short walk beats a link that goes out of town and back.
    if (isWalkable(from, to) && !areOnOneLine(starts, ends, seconds)) {
      add(from, to, LONG_WALK, changeOnFootSeconds(apart(from, to), CHANGE_SECONDS.train));
    } else if (isKnown) add(from, to, CROSSING | IN_RESERVE);
  }
  // Or else a journey would ride away from a linked station, to cross from a further one.
  const isLinkedByAnother = (from: Station, to: Station) =>
    links.get(from)?.some((between) => liesBetween(between, from, to) && links.get(between)?.includes(to));
  for (const [from, to] of gaps) if (!isLinkedByAnother(from, to)) add(from, to, CROSSING);
  return ways;
}

/** Whether a crossing that is in reserve has lost its link, while these feeds do not run. */
export function needsReserve(network: Network, idle: readonly number[]): boolean {
  const { isLinked } = localLinks(network, REGULAR_RUNS, idle);
  for (const [from, to] of pairsInTowns(network.timetables)) {
    if (from.feed !== to.feed || idle.includes(from.feed)) continue;
    const [starts, ends] = [stopsOf(network, from), stopsOf(network, to)];
    const change = changeBetween(network, starts[0]!, ends[0]!);
    const isInReserve = change !== NONE && network.changeTraits[change]! & IN_RESERVE;
    if (isInReserve && !isLinked(starts, ends, secondsAcross(from, to))) return true;
  }
  return false;
}

const stopsOf = ({ firstStop }: Network, { feed, platforms }: Station): number[] =>
  Array.from(platforms, (stop) => firstStop[feed]! + stop);

const apart = (a: Station, b: Station): number => metresBetween(a.position, b.position);

const secondsAcross = (a: Station, b: Station): number => crossingSeconds(apart(a, b));

const liesBetween = (station: Station, a: Station, b: Station): boolean =>
  Math.max(apart(a, station), apart(station, b)) < apart(a, b);

function hasCrossing(timetable: Timetable, from: Station, to: Station): boolean {
  const change = changeBetween(timetable, from.platforms[0]!, to.platforms[0]!);
  return change !== NONE && (timetable.changeTraits[change]! & CROSSING) !== 0;
}
