import { nth } from "../../lib/nth.ts";
import type { Connection } from "../../model/connection.ts";
import { type Notice, present } from "../../model/notice.ts";
import { isAt } from "../../model/stations.ts";
import { cannotAlight } from "../../model/status.ts";
import { HOUR, MINUTE } from "../../model/time.ts";
import { isSameRun } from "../../model/trip.ts";
import { type Exit, exitsOf, exitsToOvertake } from "./detours.ts";
import { lastStepsFrom, type Replanning, type Way, waysFrom } from "./replan.ts";
import { endOf, finishOf, type TrackedLeg } from "./tracked-journey.ts";

/** A live service allows some twenty a minute, for all users together. */
const MAX_SEARCHES = 5;
/** So many go to alternatives before the other changes are told what missing them would cost. */
const FIRST_SEARCHES = 3;
const MAX_ALTERNATIVES = 3;
/** Tomorrow's train is no alternative while there is one today. */
const MOST_BEHIND_BEST = 6 * HOUR;
/** From this delay on, another way may be quicker. */
const FAR_BEHIND = 20 * MINUTE;
const WORTH_CHANGING = 5 * MINUTE;

export interface Fallbacks {
  /** The changes ahead, with their arrival if missed. */
  changes: Connection[];
  /** Only if the journey is broken or tight, or far behind and these are quicker. Earliest arrival first. */
  alternatives: Way[];
  /** No search failed, so what was not found is not there. */
  isComplete: boolean;
}

export async function fallbacks(replanning: Replanning): Promise<Fallbacks> {
  const { assessment, request, state } = replanning;
  const { tracked, changes, verdict, whereabouts } = assessment;
  const isAtRisk = ["tight", "missed", "cancelled"].includes(verdict) || assessment.isLeftBehind;
  const isWanted = isAtRisk || (verdict !== "arrived" && isFarBehind(nth(tracked.legs, -1)));
  const exits = isWanted ? (isAtRisk ? exitsOf : exitsToOvertake)(assessment, request.to, state.ports.clock()) : [];
  const free = exits.filter((exit) => lastStepsFrom(exit, replanning));
  // Undefined stands for the journey's start.
  const starts = [
    ...(isWanted && whereabouts.state === "waiting" ? [undefined] : []),
    ...exits.filter((exit) => !free.includes(exit)),
  ];

  const exitAt = ({ after }: Connection): Exit => {
    const { alight } = nth(tracked.legs, after);
    return (
      exits.find((exit) => exit.leg === after && exit.call === alight && !exit.isByChoice) ?? {
        leg: after,
        call: alight,
      }
    );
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
  const helps = (way: Way) =>
    isAtRisk ? !repeatsRisk(way, replanning) : way.arrival <= finishOf(tracked) - WORTH_CHANGING;
  const alternatives = best(ways.filter(helps)).slice(0, MAX_ALTERNATIVES);
  if (alternatives.length > 0)
    state.notes.push(...present([!isAtRisk && { code: "sooner_ways" }, assumedStart(replanning)]));
  return {
    changes: changes.map((change) => ({ ...change, arrivalIfMissed: arrivalIfMissed(atChanges.get(change)) })),
    alternatives,
    isComplete: ![...found.values()].includes(undefined),
  };
}

const isFarBehind = (leg: TrackedLeg): boolean => endOf(leg) - leg.ride.to.arrival.planned >= FAR_BEHIND;

/** The clock places a traveller well, unless they report a delay or may not have left their origin. */
function assumedStart({ assessment, request: { from }, state }: Replanning): Notice | false {
  const { tracked, whereabouts, isStated, isAtFirstStop } = assessment;
  const leg = nth(tracked.legs, whereabouts.leg);
  const isMoved = isAtFirstStop && (leg.walks.length > 0 || from.stations !== undefined);
  const isUnderWay = whereabouts.state !== "waiting" || state.ports.clock() > leg.ride.from.departure.planned;
  if (isStated || !(isMoved || (isUnderWay && leg.reported !== undefined))) return false;
  const { stop } = nth(leg.calls, whereabouts.call);
  return { code: "whereabouts_assumed", stop: stop.name, isAboard: whereabouts.state === "approaching" };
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
