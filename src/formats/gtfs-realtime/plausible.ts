import { isTrain, type Mode } from "../../model/mode.ts";
import type { Doubt } from "../../model/trip.ts";
import type { Calls } from "../../timetable/live-run.ts";
import { ALIGHT, BOARD } from "../../timetable/router/timetable.ts";

/* Which delays are believed. One that is not usually belongs to another run of the line. All are in seconds. */

/** From its first stop, and a train from any. A bus may gain more on its way. */
const MOST_EARLY = 10 * 60;
const MOST_EARLY_ON_ROAD = 20 * 60;
/** Beyond the length of its run. A town's vehicle that is later is taken off, while a train may still come. */
const MOST_LATE_IN_TOWN = 3 * 3600;
const TOWN_MODES: readonly Mode[] = ["bus", "tram", "metro", "cable"];
/** Of the planned running time, the most that a vehicle makes up. */
const MOST_MADE_UP = 0.5;
/** Times are rounded, and predicted at different moments. */
const SLACK = 5 * 60;

export interface Vehicle extends Omit<Calls, "nodes"> {
  mode: Mode;
}

/** By how much it may leave a call early. */
export const mostEarlyFrom = ({ mode }: Vehicle, position: number): number =>
  position === 0 || isTrain(mode) ? MOST_EARLY : MOST_EARLY_ON_ROAD;

export const mostLate = ({ mode, planned }: Vehicle): number =>
  TOWN_MODES.includes(mode) ? MOST_LATE_IN_TOWN + planned.at(-1)! - planned[0]! : Infinity;

export const boardsAt = ({ flags }: Vehicle, position: number): boolean =>
  position < flags.length - 1 && (flags[position]! & BOARD) !== 0;

export const implausible = (delay: number): Doubt => ({ kind: "implausible", minutes: Math.round(delay / 60) });

/** Takes out of `delays`, which are by event, those that are not believed, and tells of the first. */
export function dropImplausible(delays: (number | undefined)[], vehicle: Vehicle): Doubt | undefined {
  const { planned, flags } = vehicle;
  const latest = mostLate(vehicle);
  let doubt: Doubt | undefined;
  /** The most that it can be early by now, and the earliest that it can be here after its last stated time. */
  let [mostEarly, earliest] = [Infinity, -Infinity];
  /** The early times after one that is not believed follow from it. */
  let wasTooEarly = false;
  for (let event = 0; event < planned.length; event++) {
    const [position, delay, isArrival] = [event >> 1, delays[event], event % 2 === 0];
    const elapsed = planned[event]! - (planned[event - 1] ?? planned[0]!);
    if (isArrival) earliest += elapsed * (1 - MOST_MADE_UP);
    if (event === 1 || (!isArrival && boardsAt(vehicle, position))) mostEarly = mostEarlyFrom(vehicle, position);
    else mostEarly += isArrival ? elapsed * MOST_MADE_UP : elapsed;
    if (delay === undefined) continue;

    const isTooEarly: boolean = delay < (wasTooEarly ? 0 : -mostEarly);
    const isImplausible = isTooEarly || delay > latest;
    const isOutOfReach = (isArrival || delays[event - 1] === undefined) && planned[event]! + delay < earliest - SLACK;
    if (!isImplausible && !isOutOfReach) {
      earliest = planned[event]! + delay;
      continue;
    }
    delays[event] = undefined;
    // Where a train only passes, publishers fill in anything, and no traveller needs to hear of it.
    if (!(flags[position]! & (BOARD | ALIGHT))) continue;
    wasTooEarly ||= isTooEarly;
    doubt ??= isImplausible ? implausible(delay) : { kind: "unusable" };
  }
  return doubt;
}
