import { IntList } from "./lists.ts";
import type { Network } from "./network.ts";
import type { Overlay } from "./overlay.ts";
import { type Course, coursesIn, type DatedRun } from "./runs.ts";
import type { Span } from "./service-days.ts";
import { ALIGHT, BOARD } from "./timetable.ts";

/*
 * The network's runs during a few days, on one time axis. Calendars, zones, clock changes and live data are all
 * settled here, so the search sees none of them.
 *
 *   lane ─laneCallStart─▶ call   runs that make the same calls and never overtake one another: RAPTOR's "route"
 *   lane ─laneRunStart─▶ run     in order of time
 *
 * At its lane's i-th call a run arrives at runTime + times[runProfile + 2i] and leaves at the next entry of `times`.
 */
export interface Lanes {
  laneTraits: Int32Array;
  laneCallStart: Int32Array;
  laneRunStart: Int32Array;
  callNode: Int32Array;
  callFlags: Int32Array;
  /** The call's position in the timetable, which also lists the stops that a vehicle only passes. */
  callPosition: Int32Array;
  runTime: Int32Array;
  runProfile: Int32Array;
  runFeed: Int32Array;
  runSlot: Int32Array;
  runDay: Int32Array;
  times: Int32Array;
}

interface PlacedRun extends DatedRun {
  profile: number;
}

/** Times count from the start of the span. */
export function layLanes(network: Network, overlays: readonly (Overlay | undefined)[], span: Span): Lanes {
  const [laneTraits, laneCallStart, laneRunStart] = [new IntList(), new IntList(), new IntList()];
  const [callNode, callFlags, callPosition] = [new IntList(), new IntList(), new IntList()];
  const [runTime, runProfile, times] = [new IntList(), new IntList(), new IntList()];
  const [runFeed, runSlot, runDay] = [new IntList(), new IntList(), new IntList()];
  laneCallStart.push(0);
  laneRunStart.push(0);

  network.timetables.forEach((timetable, feed) => {
    for (const course of coursesIn(timetable, overlays[feed], span)) {
      const halts = haltsOf(course);
      const runs = copyProfiles(course.runs, halts, timetable.times, times);
      for (const lane of withoutOvertaking(runs, times.values, halts.length)) {
        for (const position of halts) {
          callNode.push(network.firstNode[feed]! + course.nodes[position]!);
          callFlags.push(course.flags[position]!);
          callPosition.push(position);
        }
        for (const run of lane) {
          runTime.push(run.start);
          runProfile.push(run.profile);
          runFeed.push(feed);
          runSlot.push(run.slot);
          runDay.push(run.day);
        }
        laneTraits.push(course.traits);
        laneCallStart.push(callNode.length);
        laneRunStart.push(runTime.length);
      }
    }
  });

  return {
    laneTraits: laneTraits.toArray(),
    laneCallStart: laneCallStart.toArray(),
    laneRunStart: laneRunStart.toArray(),
    callNode: callNode.toArray(),
    callFlags: callFlags.toArray(),
    callPosition: callPosition.toArray(),
    runTime: runTime.toArray(),
    runProfile: runProfile.toArray(),
    runFeed: runFeed.toArray(),
    runSlot: runSlot.toArray(),
    runDay: runDay.toArray(),
    times: times.toArray(),
  };
}

/** The positions where someone can get on or off, and both ends, where they may stay aboard. */
function haltsOf({ flags }: Course): number[] {
  const halts: number[] = [];
  for (let position = 0; position < flags.length; position++) {
    if (flags[position]! & (BOARD | ALIGHT) || position === 0 || position === flags.length - 1) halts.push(position);
  }
  return halts;
}

function copyProfiles(runs: DatedRun[], halts: number[], planned: Int32Array, into: IntList): PlacedRun[] {
  const copied = new Map<number, number>();
  return runs.map(({ slot, day, start, times, at }) => {
    let profile = times === planned ? copied.get(at) : undefined;
    if (profile === undefined) {
      profile = into.length;
      if (times === planned) copied.set(at, profile);
      for (const position of halts) {
        into.push(times[at + 2 * position]! - times[at + 1]!);
        into.push(times[at + 2 * position + 1]! - times[at + 1]!);
      }
    }
    return { slot, day, start, times, at, profile };
  });
}

function withoutOvertaking(runs: PlacedRun[], times: Int32Array, callCount: number): PlacedRun[][] {
  function staysBehind(run: PlacedRun, ahead: PlacedRun): boolean {
    if (run.profile === ahead.profile) return true;
    for (let i = 0; i < 2 * callCount; i++) {
      if (run.start + times[run.profile + i]! < ahead.start + times[ahead.profile + i]!) return false;
    }
    return true;
  }

  const lanes: PlacedRun[][] = [];
  for (const run of runs.sort((a, b) => a.start - b.start)) {
    const lane = lanes.find((ahead) => staysBehind(run, ahead.at(-1)!));
    if (lane) lane.push(run);
    else lanes.push([run]);
  }
  return lanes;
}

/** The same lanes with time running backwards: every array reversed, times negated, boarding and alighting swapped. */
export function mirrorLanes(lanes: Lanes): Lanes {
  const { laneCallStart, laneRunStart, times } = lanes;
  const mirrorStarts = (start: Int32Array) => start.toReversed().map((index) => start.at(-1)! - index);
  const runProfile = new Int32Array(lanes.runProfile.length);
  for (let lane = 0; lane < lanes.laneTraits.length; lane++) {
    const profileLength = 2 * (laneCallStart[lane + 1]! - laneCallStart[lane]!);
    for (let run = laneRunStart[lane]!; run < laneRunStart[lane + 1]!; run++) {
      runProfile[run] = times.length - lanes.runProfile[run]! - profileLength;
    }
  }
  return {
    laneTraits: lanes.laneTraits.toReversed(),
    laneCallStart: mirrorStarts(laneCallStart),
    laneRunStart: mirrorStarts(laneRunStart),
    callNode: lanes.callNode.toReversed(),
    callFlags: lanes.callFlags.toReversed().map((flags) => (flags & BOARD ? ALIGHT : 0) | (flags & ALIGHT ? BOARD : 0)),
    callPosition: lanes.callPosition.toReversed(),
    runTime: lanes.runTime.toReversed().map((time) => -time),
    runProfile: runProfile.reverse(),
    runFeed: lanes.runFeed.toReversed(),
    runSlot: lanes.runSlot.toReversed(),
    runDay: lanes.runDay.toReversed(),
    times: times.toReversed().map((time) => -time),
  };
}
