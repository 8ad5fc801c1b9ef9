import { addTo } from "../../lib/groups.ts";
import { lazyFor } from "../../lib/lazy.ts";
import { crossingSeconds } from "../../model/crossing.ts";
import { walkSeconds } from "../../model/journey.ts";
import type { Place } from "../../model/place.ts";
import { metresApart } from "../../model/stations.ts";
import type { Instant } from "../../model/time.ts";
import type { PlanQuery } from "../../ports/source.ts";
import { needsReserve } from "../../timetable/router/crossings.ts";
import type { Itinerary, SearchRequest } from "../../timetable/router/request.ts";
import { feedOfStop } from "../../timetable/router/terms.ts";
import { CROSSING, IN_RESERVE } from "../../timetable/router/timetable.ts";
import { covers } from "../coverage.ts";
import type { View } from "../feed-index.ts";
import { type StopAt, stopKey } from "../places/stations.ts";
import type { Searcher, Searching } from "../searcher.ts";
import { type Approach, accessesOf, type Ends } from "./access.ts";
import type { FeedNetwork } from "./networks.ts";

/* The planner's side of the crossings and long walks that close the gaps in a network. */

type Way = "from" | "to";

/** The other end of a crossing or a long walk. */
interface Beyond extends StopAt {
  seconds: number;
  crossing: boolean;
}

/** A network's such changes, by the stop that they lead from and by the one that they lead to. */
const gapsIn = lazyFor(({ network }: FeedNetwork) => {
  const { changeStart, changeTo, changeTraits } = network();
  const gaps: Record<Way, Map<number, [stop: number, change: number][]>> = { from: new Map(), to: new Map() };
  for (let stop = 0; stop + 1 < changeStart.length; stop++) {
    for (let change = changeStart[stop]!; change < changeStart[stop + 1]!; change++) {
      if (changeTraits[change] === 0) continue;
      addTo(gaps.from, stop, [changeTo[change]!, change]);
      addTo(gaps.to, changeTo[change]!, [stop, change]);
    }
  }
  return gaps;
});

/** By the positions of the feeds that do not run. */
const reserveNeeds = lazyFor((_: FeedNetwork) => new Map<string, boolean>());

/** The trait of the crossings that are not needed at this time, as the feeds that give their links run. */
export function needlessAt({ feeds, networkOf }: View, members: readonly number[], time: Instant): number {
  if (members.length === 0) return IN_RESERVE;
  const joined = networkOf(members);
  const idle = joined.members.flatMap((feed, position) => (covers(feeds[feed]!, time) ? [] : position));
  if (idle.length === 0) return IN_RESERVE;
  const [needs, key] = [reserveNeeds(joined), idle.join()];
  if (!needs.has(key)) needs.set(key, needsReserve(joined.network(), idle));
  return needs.get(key) ? 0 : IN_RESERVE;
}

/** With a time, only the gaps that there are then. */
function beyond(view: View, at: StopAt, way: Way, time?: Instant): Beyond[] {
  const joined = view.networkOf(view.groupOf(at.feed));
  const { firstStop, changeSeconds, changeTraits } = joined.network();
  const gaps = gapsIn(joined)[way].get(firstStop[joined.members.indexOf(at.feed)]! + at.stop) ?? [];
  const isNeeded = (change: number) =>
    time === undefined || !(changeTraits[change]! & IN_RESERVE) || !needlessAt(view, joined.members, time);
  return gaps
    .filter(([, change]) => isNeeded(change))
    .map(([stop, change]) => {
      const member = feedOfStop(joined.network(), stop);
      const [seconds, crossing] = [changeSeconds[change]!, (changeTraits[change]! & CROSSING) !== 0];
      return { feed: joined.members[member]!, stop: stop - firstStop[member]!, seconds, crossing };
    });
}

/** A crossing or a long walk from one of these stops to one of those. */
export const gapBetween = (
  view: View,
  from: readonly StopAt[],
  to: readonly StopAt[],
  time?: Instant,
): Beyond | undefined =>
  from
    .flatMap((at) => beyond(view, at, "from", time))
    .find((end) => to.some(({ feed, stop }) => feed === end.feed && stop === end.stop));

/** The stops near a place, and those beyond a gap for a journey `from` or `to` it. A city has its stations already. */
export function beyondGaps(
  view: View,
  place: Place,
  near: readonly Approach[],
  way: Way,
  time: Instant,
): readonly Approach[] {
  const isOnFoot = (approach: Approach) => approach.walk !== undefined;
  const ends = (place.stations ? [] : near).flatMap((approach) =>
    beyond(view, approach, way, time).filter(({ crossing }) => crossing || !isOnFoot(approach)),
  );
  if (ends.length === 0) return near;
  const approaches = new Map(near.map((approach) => [stopKey(approach), approach]));
  for (const { feed, stop, crossing } of ends.sort((a, b) => Number(a.crossing) - Number(b.crossing))) {
    const metres = metresApart(place, view.places.stop({ feed, stop }));
    if (metres === undefined || approaches.has(stopKey({ feed, stop }))) continue;
    const seconds = crossing ? crossingSeconds(metres) : walkSeconds(metres);
    approaches.set(stopKey({ feed, stop }), { feed, stop, seconds, walk: { place, metres, crossing } });
  }
  return [...approaches.values()];
}

export const withoutCrossings = (approaches: readonly Approach[]): Approach[] =>
  approaches.filter(({ walk }) => !walk?.crossing);

export const endsOnFoot = ({ origins, targets }: Ends): Ends => ({
  origins: withoutCrossings(origins),
  targets: withoutCrossings(targets),
});

/** Who asks for a direct ride does not want to cross town for it. */
export const mayCross = ({ maxTransfers }: PlanQuery): boolean => maxTransfers !== 0;

export const endsBeyondGaps = (view: View, { from, to, time }: PlanQuery, near: Ends): Ends => ({
  origins: beyondGaps(view, from, near.origins, "from", time),
  targets: beyondGaps(view, to, near.targets, "to", time),
});

/**
 * Stations count as unlinked if vehicles between them are rare, yet one may run just then. This finds a journey with no
 * crossing that is as good as one with, however many more changes it has.
 */
export async function byRealLink(
  { departure, arrival }: Itinerary,
  ends: Ends,
  searcher: Searcher,
  request: SearchRequest,
  searching: Searching,
): Promise<Itinerary | undefined> {
  const time = request.arriveBy ? arrival : departure;
  const ridden = { ...request, ...accessesOf(endsOnFoot(ends)), time, avoid: request.avoid | CROSSING };
  const found = await searcher.earliestArrival(ridden, searching);
  return found && found.departure >= departure && found.arrival <= arrival ? found : undefined;
}
