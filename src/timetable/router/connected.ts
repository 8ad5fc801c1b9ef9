import { lazyFor } from "../../lib/lazy.ts";
import { type Groups, groupBy, IntList, membersOf, pick } from "./lists.ts";
import type { Network } from "./network.ts";
import type { Overlay } from "./overlay.ts";
import type { SearchRequest } from "./request.ts";
import { feedOfStop, stopNumber } from "./terms.ts";
import { NO_WHEELCHAIR, NONE, type Timetable } from "./timetable.ts";

/** For each pattern, those that one of its vehicles goes on as. They count as ridden whole, wherever the two meet. */
const onwardPatterns = lazyFor(({ throughFrom, throughTo, tripPattern, patternTraits }: Timetable): Groups => {
  const [from, to] = [pick(tripPattern, throughFrom), pick(tripPattern, throughTo)];
  const unused = patternTraits.length;
  const owners = from.map((pattern, link) => (pattern === NONE || to[link] === NONE ? unused : pattern));
  const { start, members } = groupBy(owners, unused + 1);
  return { start, members: pick(to, members) };
});

/**
 * False if the lines do not join the two ends with so few changes, whatever the day. It needs no window, and so spares
 * the search of one day after another. It heeds only what rules out a whole line, or leaving a stop.
 */
export function mayBeConnected(
  network: Network,
  overlays: readonly (Overlay | undefined)[],
  { origins, targets, maxTransfers, avoid, passes }: SearchRequest,
): boolean {
  const { timetables, firstStop, changeStart, changeTo } = network;
  if (overlays.some((overlay, feed) => overlay && leavesPatterns(overlay, timetables[feed]!, avoid))) return true;
  const [hasAlighted, mayBoard] = [new Uint8Array(firstStop.at(-1)!), new Uint8Array(firstStop.at(-1)!)];
  /** The stops of each kind that are new in this round. */
  const [alighted, boardable] = [new IntList(), new IntList()];
  /** For each pattern, the call after which it has been ridden. */
  const riddenAfter = timetables.map(({ callStart }) => callStart.slice(1));

  const isRuledOut = (traits: number) => traits & avoid || (passes && (traits & passes) === passes);

  function note(stop: number, known: Uint8Array, fresh: IntList): void {
    if (!known[stop]) fresh.push(stop);
    known[stop] = 1;
  }

  function rideFrom(feed: number, stop: number): void {
    const timetable = timetables[feed]!;
    const { visitStart, visitPattern, visitPosition, patternTraits, callStart, callNode, nodeStop } = timetable;
    if (isRuledOut(timetable.stopTraits[stop]!)) return;
    const ridden = riddenAfter[feed]!;
    const pending: number[] = [];
    function ride(pattern: number, position: number): void {
      const [boarded, end] = [callStart[pattern]! + position, callStart[pattern + 1]!];
      if (boarded >= ridden[pattern]! || isRuledOut(patternTraits[pattern]!)) return;
      for (let call = Math.min(ridden[pattern]!, end - 1); call > boarded; call--) {
        note(firstStop[feed]! + nodeStop[callNode[call]!]!, hasAlighted, alighted);
      }
      if (ridden[pattern] === end && timetable.throughFrom.length > 0) pending.push(pattern);
      ridden[pattern] = boarded;
    }
    for (let visit = visitStart[stop]!; visit < visitStart[stop + 1]!; visit++) {
      ride(visitPattern[visit]!, visitPosition[visit]!);
    }
    for (const pattern of pending) for (const next of membersOf(onwardPatterns(timetable), pattern)) ride(next, 0);
  }

  /** The overlay's other runs keep to their patterns, which are ridden anyway. */
  function rideAddedRuns({ slot, callStart, callNode }: Overlay, feed: number): void {
    for (let run = 0; run < slot.length; run++) {
      for (let call = callStart[run]!, isAboard = false; slot[run]! < 0 && call < callStart[run + 1]!; call++) {
        const stop = firstStop[feed]! + timetables[feed]!.nodeStop[callNode[call]!]!;
        if (isAboard) note(stop, hasAlighted, alighted);
        isAboard ||= mayBoard[stop] === 1;
      }
    }
  }

  for (const origin of origins) note(stopNumber(network, origin), mayBoard, boardable);
  for (let changes = 0; changes <= maxTransfers && boardable.length > 0; changes++) {
    while (boardable.length > 0) {
      const stop = boardable.values[--boardable.length]!;
      const feed = feedOfStop(network, stop);
      rideFrom(feed, stop - firstStop[feed]!);
    }
    for (const [feed, overlay] of overlays.entries()) if (overlay) rideAddedRuns(overlay, feed);
    if (targets.some((target) => hasAlighted[stopNumber(network, target)])) return true;
    while (alighted.length > 0) {
      const stop = alighted.values[--alighted.length]!;
      for (let change = changeStart[stop]!; change < changeStart[stop + 1]!; change++) {
        note(changeTo[change]!, mayBoard, boardable);
      }
    }
  }
  return false;
}

/** Whether a run calls elsewhere than its pattern does, or lets on whom that bars. Both are too rare to be worth following. */
const leavesPatterns = ({ slot, traits, callStart, callNode }: Overlay, planned: Timetable, avoid: number): boolean =>
  slot.some((own, run) => {
    if (own < 0) return false;
    const pattern = planned.tripPattern[planned.slotTrip[own]!]!;
    if (planned.patternTraits[pattern]! & ~traits[run]! & avoid & NO_WHEELCHAIR) return true;
    const first = planned.callStart[pattern]!;
    const calls = callNode.subarray(callStart[run], callStart[run + 1]);
    return calls.some((node, position) => node !== planned.callNode[first + position]);
  });
