import { nth } from "../../lib/nth.ts";
import type { ChangeTime } from "../../model/change-time.ts";
import { PerronError } from "../../model/errors.ts";
import type { Ride } from "../../model/journey.ts";
import { serviceName } from "../../model/line.ts";
import { retiming } from "../../model/retiming.ts";
import { isAt, isSameStop } from "../../model/stations.ts";
import { MINUTE } from "../../model/time.ts";
import type { Arriving, Call, Departing, Trip } from "../../model/trip.ts";
import { isBrokenIn } from "../live/feeds-live.ts";
import { recognised } from "../sources/hand-over.ts";
import { isLocal } from "../sources/turn.ts";
import { askAbout, type CheckState, sourceOf } from "./state.ts";
import { asPlanned, type TrackedJourney, type TrackedLeg } from "./tracked-journey.ts";

/** A run that is further from its planned times is another, unless its source has known it again by its mark. */
const MOST_RETIMED = 30 * MINUTE;

/** Each ride as its source tells of it now. */
export async function refresh(tracked: TrackedJourney, state: CheckState): Promise<TrackedJourney> {
  const legs = await Promise.all(tracked.legs.map((leg, at, all) => refreshLeg(leg, all[at + 1]?.ride, state)));
  return completed({ ...tracked, legs }, state);
}

/** With what its runs do not tell by themselves, whether they were found by id or from a ticket. */
export async function completed(tracked: TrackedJourney, state: CheckState): Promise<TrackedJourney> {
  const legs = await Promise.all(tracked.legs.map((leg) => unlessBroken(leg, state)));
  return withChangeTimes({ ...tracked, legs }, state);
}

async function refreshLeg(leg: TrackedLeg, next: Ride | undefined, state: CheckState): Promise<TrackedLeg> {
  const { ride } = leg;
  const answer = await askAbout(ride, state, async (source, context) => {
    const { value: trip, credits, notes } = await source.trip(ride.ref, context);
    const known = async <T extends Call>(call: T) => ({
      ...call,
      stop: await recognised(call.stop, [source], context),
    });
    const found =
      trip && within(trip, { ...leg, ride: { ...ride, from: await known(ride.from), to: await known(ride.to) } });
    const value = found && !isNewlyClosed(found.ride, ride, next) ? found : undefined;
    // The source tells of the run's own ends, and the traveller needs those of the ride.
    const ofRide = notes?.filter(({ code }) => code !== "ride_retimed");
    return { value, credits, notes: ofRide };
  });
  const failed = answer instanceof PerronError;
  if (!failed) state.answers.push(answer);
  if (!failed && answer.value) return withRetiming(answer.value, ride, state);
  const which = { line: serviceName(ride), from: ride.from.stop.name };
  state.notes.push(
    failed ? { code: "ride_unchecked", ...which, failure: answer.code } : { code: "ride_changed", ...which },
  );
  return { ...asPlanned(leg), lost: true };
}

/** A service's run may call at both ends of a ride, while the feeds have cancelled the part between. */
async function unlessBroken(leg: TrackedLeg, { ports, context }: CheckState): Promise<TrackedLeg> {
  const { ride } = leg;
  const feeds = ports.sources.find(isLocal);
  const isBroken = feeds && feeds.name !== ride.ref.source && (await isBrokenIn(feeds, ride, context));
  return isBroken ? { ...leg, ride: { ...ride, cancelled: true } } : leg;
}

/** An update of a feed lets nobody on or off where the traveller was to. */
function isNewlyClosed({ from, to }: Ride, planned: Ride, next: Ride | undefined): boolean {
  const barsBoarding = from.noBoarding && !planned.from.noBoarding && !planned.stayAboard;
  const barsAlighting = to.noAlighting && !planned.to.noAlighting && !next?.stayAboard;
  return Boolean(planned.ref.mark && (barsBoarding || barsAlighting));
}

function withRetiming(leg: TrackedLeg, { from, to }: Ride, { notes }: CheckState): TrackedLeg {
  const { ride } = leg;
  const retimed = { departure: from.departure.planned, arrival: to.arrival.planned };
  const moved = [
    ...retiming(ride.line, ride.from.stop, "departure", retimed.departure, ride.from.departure.planned),
    ...retiming(ride.line, ride.to.stop, "arrival", retimed.arrival, ride.to.arrival.planned),
  ];
  notes.push(...moved);
  return moved.length > 0 ? { ...leg, retimed } : leg;
}

function within(trip: Trip, leg: TrackedLeg): TrackedLeg | undefined {
  const { calls } = trip;
  const most = leg.ride.ref.mark ? Infinity : MOST_RETIMED;
  const board = findAgain(calls, leg.ride.from, "departure", 0, most);
  const alight = board === undefined ? undefined : findAgain(calls, leg.ride.to, "arrival", board + 1, most);
  if (board === undefined || alight === undefined) return undefined;
  const ride: Ride = {
    ...leg.ride,
    // An update may have given the run another id, name or vehicle.
    ...(leg.ride.ref.mark && { ...identityOf(trip), ...fittingsOf(trip, leg.ride) }),
    cancelled: trip.cancelled,
    doubt: trip.doubt,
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

const identityOf = ({ ref, mode, line, number, replaces, railwayBus, school, trolleybus }: Trip) => ({
  ref,
  mode,
  line,
  number,
  replaces,
  railwayBus,
  school,
  trolleybus,
});

/** A ride's access also depends on its stops, so its vehicle alone can only make that worse. */
const fittingsOf = ({ wheelchair = "unknown", bike }: Trip, ride: Ride): Pick<Ride, "wheelchair" | "bike"> => ({
  ...((wheelchair === "no" || ride.wheelchair === "yes") && { wheelchair }),
  ...((bike ?? ride.bike) && { bike: bike ?? "unknown" }),
});

/** By station, as platforms change, and by planned time, as a vehicle may call twice. */
function findAgain(
  calls: Call[],
  known: Call,
  event: "arrival" | "departure",
  first: number,
  most: number,
): number | undefined {
  const shift = (call: Call) => Math.abs((call[event]?.planned ?? Infinity) - (known[event]?.planned ?? 0));
  const [found] = calls
    .slice(first)
    .filter(
      (call) =>
        isAt(call.stop, known.stop) ||
        (call.stop.name === known.stop.name && (shift(call) === 0 || isSameStop(call.stop, known.stop))),
    )
    .filter((call) => call[event] && shift(call) <= most)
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
