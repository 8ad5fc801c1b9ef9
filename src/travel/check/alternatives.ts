import { nth } from "../../lib/nth.ts";
import type { Connection } from "../../model/connection.ts";
import { isAt } from "../../model/stations.ts";
import { cannotAlight } from "../../model/status.ts";
import { HOUR } from "../../model/time.ts";
import { isSameRun } from "../../model/trip.ts";
import { type Exit, exitsOf } from "./detours.ts";
import { lastStepsFrom, type Replanning, type Way, waysFrom } from "./replan.ts";

/** A live service allows some twenty a minute, for all users together. */
const MAX_SEARCHES = 5;
/** So many go to alternatives before the other changes are told what missing them would cost. */
const FIRST_SEARCHES = 3;
const MAX_ALTERNATIVES = 3;
/** Tomorrow's train is no alternative while there is one today. */
const MOST_BEHIND_BEST = 6 * HOUR;

export interface Fallbacks {
  /** The changes ahead, with their arrival if missed. */
  changes: Connection[];
  /** Only if the journey is broken or tight. Earliest arrival first. */
  alternatives: Way[];
  /** No search failed, so what was not found is not there. */
  isComplete: boolean;
}

export async function fallbacks(replanning: Replanning): Promise<Fallbacks> {
  const { assessment, request, state } = replanning;
  const { tracked, changes, verdict, whereabouts } = assessment;
  const isWanted = verdict === "tight" || verdict === "missed" || verdict === "cancelled";
  const exits = isWanted ? exitsOf(assessment, request.to, state.ports.clock()) : [];
  const free = exits.filter((exit) => lastStepsFrom(exit, replanning));
  // Undefined stands for the journey's start.
  const starts = [
    ...(isWanted && whereabouts.state === "waiting" ? [undefined] : []),
    ...exits.filter((exit) => !free.includes(exit)),
  ];

  const exitAt = ({ after }: Connection): Exit => {
    const { alight } = nth(tracked.legs, after);
    return exits.find(({ leg, call }) => leg === after && call === alight) ?? { leg: after, call: alight };
  };
  const isReached = ({ after }: Connection) => !cannotAlight(nth(tracked.legs, after).ride, undefined);
  const atChanges = new Map(changes.filter(isReached).map((change) => [change, exitAt(change)]));
  const searched = [...new Set([...starts.slice(0, FIRST_SEARCHES), ...atChanges.values(), ...starts])];
  const found = new Map(
    await Promise.all(
      [...free, ...searched.slice(0, MAX_SEARCHES)].map(
        async (exit) => [exit, await waysFrom(exit, replanning)] as const,
      ),
    ),
  );

  const arrivalIfMissed = (exit: Exit | undefined) => exit && best(found.get(exit) ?? [])[0]?.arrival;
  const ways = [...free, ...exits, ...starts].flatMap((exit) => found.get(exit) ?? []);
  return {
    changes: changes.map((change) => ({ ...change, arrivalIfMissed: arrivalIfMissed(atChanges.get(change)) })),
    alternatives: best(ways.filter((way) => !repeatsRisk(way, replanning))).slice(0, MAX_ALTERNATIVES),
    isComplete: ![...found.values()].includes(undefined),
  };
}

/** Of several ways that arrive together, the one with the fewest changes. */
function best(ways: Way[]): Way[] {
  const sorted = ways.toSorted((a, b) => a.arrival - b.arrival || a.transfers - b.transfers);
  return sorted.filter(
    (way, index) =>
      way.arrival !== sorted[index - 1]?.arrival && way.arrival - nth(sorted, 0).arrival <= MOST_BEHIND_BEST,
  );
}

/** Whether it depends on the very change that is in doubt. */
function repeatsRisk({ tracked: { legs } }: Way, { assessment: { tracked, changes } }: Replanning): boolean {
  const [doubtful] = changes.filter(({ status }) => status === "tight" || status === "missed");
  if (!doubtful) return false;
  const [before, next] = [nth(tracked.legs, doubtful.after).ride, nth(tracked.legs, doubtful.after + 1).ride];
  return legs.slice(1).some(({ ride }, index) => {
    const previous = nth(legs, index).ride;
    return isSameRun(previous, before) && isSameRun(ride, next) && isAt(previous.to.stop, before.to.stop);
  });
}
