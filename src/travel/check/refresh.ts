import { nth } from "../../lib/nth.ts";
import type { ChangeTime } from "../../model/change-time.ts";
import { PerronError } from "../../model/errors.ts";
import type { Ride } from "../../model/journey.ts";
import { isAt } from "../../model/stations.ts";
import { MINUTE } from "../../model/time.ts";
import type { Arriving, Call, Departing, Trip } from "../../model/trip.ts";
import { askAbout, type CheckState, sourceOf } from "./state.ts";
import { asPlanned, type TrackedJourney, type TrackedLeg } from "./tracked-journey.ts";

/** A timetable may have been amended since the journey was planned. */
const MOST_RETIMED = 30 * MINUTE;

/** Each ride as its source tells of it now. */
export async function refresh(tracked: TrackedJourney, state: CheckState): Promise<TrackedJourney> {
  const legs = await Promise.all(tracked.legs.map((leg) => refreshLeg(leg, state)));
  return withChangeTimes({ ...tracked, legs }, state);
}

async function refreshLeg(leg: TrackedLeg, state: CheckState): Promise<TrackedLeg> {
  const { ride } = leg;
  const answer = await askAbout(ride, state, (source, context) => source.trip(ride.ref, context));
  const failed = answer instanceof PerronError;
  if (!failed) state.answers.push(answer);
  const fresh = !failed && answer.value && within(answer.value, leg);
  if (fresh) return fresh;
  const which = { line: ride.line, from: ride.from.stop.name };
  state.notes.push(
    failed ? { code: "ride_unchecked", ...which, failure: answer.code } : { code: "ride_changed", ...which },
  );
  return { ...asPlanned(leg), lost: true };
}

function within(trip: Trip, leg: TrackedLeg): TrackedLeg | undefined {
  const { calls } = trip;
  const board = findAgain(calls, leg.ride.from, "departure", 0);
  const alight = board === undefined ? undefined : findAgain(calls, leg.ride.to, "arrival", board + 1);
  if (board === undefined || alight === undefined) return undefined;
  const ride: Ride = {
    ...leg.ride,
    cancelled: trip.cancelled,
    alerts: trip.alerts,
    // The ride's own sign is the one shown where it is boarded, which the trip does not tell.
    towards: trip.plannedTowards ? trip.towards : (leg.ride.plannedTowards ?? leg.ride.towards),
    plannedTowards: trip.plannedTowards,
    from: withPlannedPlatform(nth(calls, board), leg.ride.from) as Departing,
    to: withPlannedPlatform(nth(calls, alight), leg.ride.to) as Arriving,
    stops: calls.slice(board + 1, alight),
  };
  return { walks: leg.walks, ride, calls, board, alight };
}

/** By station, as platforms change, and by planned time, as a vehicle may call twice. */
function findAgain(calls: Call[], known: Call, event: "arrival" | "departure", first: number): number | undefined {
  const shift = (call: Call) => Math.abs((call[event]?.planned ?? Infinity) - (known[event]?.planned ?? 0));
  const [found] = calls
    .slice(first)
    .filter((call) => isAt(call.stop, known.stop) || (call.stop.name === known.stop.name && shift(call) === 0))
    .filter((call) => shift(call) <= MOST_RETIMED)
    .sort((a, b) => shift(a) - shift(b));
  return found && calls.indexOf(found, first);
}

/** Not every source says that a platform has changed. */
function withPlannedPlatform(call: Call, known: Call): Call {
  const planned = call.plannedPlatform ?? known.plannedPlatform ?? known.platform;
  return call.platform && planned && planned !== call.platform ? { ...call, plannedPlatform: planned } : call;
}

/** What the source of two rides says of the change between them. */
export async function statedChangeTime(before: Ride, after: Ride, state: CheckState): Promise<ChangeTime | undefined> {
  if (before.ref.source !== after.ref.source || !sourceOf(before, state)?.changeTime) return undefined;
  const answer = await askAbout(before, state, async (source, context) => ({
    value: await source.changeTime?.(before, after, context),
    credits: [],
  }));
  return answer instanceof PerronError ? undefined : answer.value;
}

/** With each change timed as its source does now: the rides may not have been planned together, and platforms change. */
export async function withChangeTimes(tracked: TrackedJourney, state: CheckState): Promise<TrackedJourney> {
  async function timed(leg: TrackedLeg, index: number): Promise<TrackedLeg> {
    const [before, { ride }] = [tracked.legs[index - 1], leg];
    const changeTime = before && !ride.stayAboard && (await statedChangeTime(before.ride, ride, state));
    return changeTime ? { ...leg, ride: { ...ride, changeTime } } : leg;
  }
  return { ...tracked, legs: await Promise.all(tracked.legs.map(timed)) };
}
