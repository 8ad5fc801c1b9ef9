import { CHANGE_SECONDS } from "../../model/change-time.ts";
import { walkSeconds } from "../../model/journey.ts";
import { type Change, changeBetween } from "./interchange.ts";
import { localLinks } from "./local-links.ts";
import { type Network, servedStops } from "./network.ts";
import { LONG_WALK, modeTrait, NONE, patternsAt, type Timetable, TRAINS } from "./timetable.ts";
import { changeOnFootSeconds, metresApart, positionOf, walksTo } from "./walking.ts";

/*
 * A station's buses may stop some way off, and so may the line that goes on where another ends. Such walks are kept to where the data has
 * no link: in a city they would slow every search, and send people on foot along their own line.
 */

export const LONG_WALK_METRES = 750;
/** With fewer vehicles in a day, to walk is often quicker than to wait. */
const FREQUENT_RUNS = 40;
/** From the end of a line one walks to the nearest stop alone, whose stands lie this close together. */
const STANDS_METRES = 60;

const isStation = (timetable: Timetable, stop: number): boolean =>
  patternsAt(timetable, stop).some((pattern) => timetable.patternTraits[pattern]! & (TRAINS | modeTrait("ferry")));

/** The stops' traits, with LONG_WALK where trains or ferries call, and where a line ends with no other stop close by. */
export function markedForLongWalks(timetable: Timetable, station: Int32Array): Int32Array {
  const { stopTraits, changeStart, changeTo, callStart, callNode, nodeStop } = timetable;
  const ends = new Set<number>();
  for (let pattern = 0; pattern + 1 < callStart.length; pattern++) {
    for (const call of [callStart[pattern]!, callStart[pattern + 1]! - 1]) ends.add(nodeStop[callNode[call]!]!);
  }
  const isAlone = (stop: number) =>
    changeTo.subarray(changeStart[stop], changeStart[stop + 1]).every((to) => station[to] === station[stop]);
  return stopTraits.map((traits, stop) =>
    isStation(timetable, stop) || (ends.has(stop) && isAlone(stop)) ? traits | LONG_WALK : traits,
  );
}

export const isWorthALongWalk = ({ stopTraits }: Timetable, stop: number): boolean =>
  (stopTraits[stop]! & LONG_WALK) !== 0;

/** Those that a network needs: within its one feed, or else between its feeds, which have their own. */
export function longWalksIn(network: Network): Change[] {
  const { timetables, firstStop, changeSeconds } = network;
  const { reachedFrom } = localLinks(network, FREQUENT_RUNS);
  const walks = new Map<number, Change>();
  const marginAt = (stop: number) => changeSeconds[changeBetween(network, stop, stop)]!;

  function add(from: number, to: number, metres: number): void {
    if (changeBetween(network, from, to) !== NONE) return;
    const margin = timetables.length > 1 ? CHANGE_SECONDS.betweenFeeds : Math.max(marginAt(from), marginAt(to));
    const seconds = changeOnFootSeconds(metres, Math.min(margin, CHANGE_SECONDS.train));
    walks.set(from * firstStop.at(-1)! + to, { from, to, seconds, traits: LONG_WALK });
  }

  const hubs = timetables.map((timetable) =>
    servedStops(timetable).filter((stop) => isWorthALongWalk(timetable, stop)),
  );
  timetables.forEach((far, farFeed) => {
    const near = walksTo(far, servedStops(far), LONG_WALK_METRES);
    timetables.forEach((own, feed) => {
      if (feed === farFeed && timetables.length > 1) return;
      for (const hub of hubs[feed]!) {
        const from = firstStop[feed]! + hub;
        const ends = near(own, hub).filter((stop) => changeBetween(network, from, firstStop[farFeed]! + stop) === NONE);
        if (ends.length === 0) continue;
        const linked = reachedFrom([from], walkSeconds(LONG_WALK_METRES));
        let furthest = Infinity;
        for (const stop of ends) {
          const to = firstStop[farFeed]! + stop;
          const metres = metresApart(positionOf(own, hub), positionOf(far, stop));
          if (linked.has(to) || metres > furthest) continue;
          if (furthest === Infinity) furthest = isStation(own, hub) ? LONG_WALK_METRES : metres + STANDS_METRES;
          add(from, to, metres);
          add(to, from, metres);
        }
      }
    });
  });
  return [...walks.values()];
}
