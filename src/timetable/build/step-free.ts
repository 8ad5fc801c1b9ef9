import FlatQueue from "flatqueue";
import { addTo } from "../../lib/groups.ts";
import { FORBIDDEN } from "../../model/change-time.ts";
import type { Draft } from "../router/draft.ts";
import { LIMITS } from "./limits.ts";
import type { Pathway, StopTable } from "./records.ts";

/** For getting off one vehicle and onto the next. */
const BOARDING_SECONDS = 60;

type Graph = Map<number, Pathway[]>;

/** The step-free seconds to a node: FORBIDDEN if every way there has steps, undefined if the feed gives none. */
type Ways = (node: number) => number | undefined;

export function stepFreeTimes(pathways: readonly Pathway[], { locations }: StopTable): Draft["stepFreeSeconds"] {
  if (pathways.length === 0) return undefined;
  const forwards: Graph = new Map();
  const backwards: Graph = new Map();
  for (const pathway of pathways) {
    addTo(forwards, pathway.from, pathway);
    addTo(backwards, pathway.to, { ...pathway, from: pathway.to, to: pathway.from });
  }
  const entrances = [...locations.values()].filter(({ isEntrance }) => isEntrance).map(({ node }) => node);
  const wayIn = waysFrom(entrances, forwards, Infinity);
  const wayOut = waysFrom(entrances, backwards, Infinity);

  // Changes are compiled stop by stop, so the latest search is the only one worth keeping.
  let latest: { from: number; ways: Ways } | undefined;
  return (from, to) => {
    if (from === to) return 0;
    if (latest?.from !== from) latest = { from, ways: waysFrom([from], forwards, LIMITS.pathwaysSearched) };
    const seconds = latest.ways(to) ?? (wayOut(from) ?? 0) + (wayIn(to) ?? 0);
    return seconds && Math.min(FORBIDDEN, seconds + BOARDING_SECONDS);
  };
}

function waysFrom(starts: readonly number[], graph: Graph, limit: number): Ways {
  const level = search(starts, graph, limit, (pathway) => pathway.stepFree);
  // A search that was cut short proves nothing about the nodes that it did not reach.
  const any = level.isComplete ? search(starts, graph, limit, () => true) : undefined;
  return (node) => level.seconds.get(node) ?? (any?.seconds.has(node) ? FORBIDDEN : undefined);
}

/** Dijkstra's algorithm, which gives up after looking at `limit` pathways. */
function search(starts: readonly number[], graph: Graph, limit: number, mayTake: (pathway: Pathway) => boolean) {
  const seconds = new Map<number, number>();
  const queue = new FlatQueue<{ node: number; time: number }>();
  for (const node of starts) queue.push({ node, time: 0 }, 0);
  let seen = 0;
  for (let next = queue.pop(); next; next = queue.pop()) {
    if (seconds.has(next.node)) continue;
    seconds.set(next.node, next.time);
    const onward = graph.get(next.node) ?? [];
    seen += onward.length;
    if (seen > limit) return { seconds, isComplete: false };
    for (const pathway of onward) {
      const time = next.time + pathway.seconds;
      if (mayTake(pathway)) queue.push({ node: pathway.to, time }, time);
    }
  }
  return { seconds, isComplete: true };
}
