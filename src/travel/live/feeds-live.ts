import { nth } from "../../lib/nth.ts";
import { NO_SERVICE } from "../../model/alert.ts";
import { SPARE_MINUTES } from "../../model/connection.ts";
import { attempt } from "../../model/errors.ts";
import { type Journey, type Ride, ridesOf } from "../../model/journey.ts";
import { type LostRide, notRunningNotes } from "../../model/not-running.ts";
import { type Course, courseOfRide, courseOfRow, sharedCalls } from "../../model/same-vehicle.ts";
import { runningForwards, withMoments, withSoundTimes } from "../../model/service-times.ts";
import { cannotAlight, cannotBoard, isCancelled } from "../../model/status.ts";
import { MINUTE } from "../../model/time.ts";
import {
  type Arriving,
  actual,
  type BoardEntry,
  type Call,
  type Departing,
  type Doubt,
  distinctAlerts,
  isStatedTime,
  type Moment,
  type Service,
  type Trip,
} from "../../model/trip.ts";
import type { RequestContext } from "../../ports/context.ts";
import { type Answer, provenance } from "../../ports/reply.ts";
import type { Plan, PlanQuery, Source } from "../../ports/source.ts";
import { axisOf, timeAfter } from "../plan/journey-order.ts";
import { isLocal } from "../sources/turn.ts";

/** When journeys drop out of a plan, it is asked for once more, with so many times the count. */
const MORE = 4;

type SameRuns = NonNullable<Source["sameRuns"]>;

/** The feeds' runs for a service's vehicle, if they say anything that a timetable does not. */
type RunsOf = (course: Course) => Promise<Trip[]>;

/** The sources, with what the feeds' live data says of a vehicle laid over every service's word on it. */
export function withFeedsLive(sources: readonly Source[]): Source[] {
  const feeds = sources.find(isLocal);
  return sources.map((source) => (feeds?.sameRuns && source !== feeds ? informed(source, feeds.sameRuns) : source));
}

/** Whether the feeds know a service's journey to be cancelled, which needs no word from that service. */
export async function isCancelledIn({ sameRuns }: Source, journey: Journey, context: RequestContext): Promise<boolean> {
  return sameRuns !== undefined && isCancelled(await liveJourney(journey, runsIn(sameRuns, context)));
}

/** Whether the feeds know that a service's vehicle does not make a stretch between the two ends of its ride. */
export async function isBrokenIn({ sameRuns }: Source, ride: Ride, context: RequestContext): Promise<boolean> {
  const course = courseOfRide(ride);
  return sameRuns !== undefined && (await runsIn(sameRuns, context)(course)).some((run) => isBrokenBy(run, course));
}

/** Each answer that says something is added to `used`. */
const runsIn =
  (sameRuns: SameRuns, context: RequestContext, used: Answer<unknown>[] = []): RunsOf =>
  async (course) => {
    const found = await attempt(sameRuns(course, context), [], context.signal);
    const runs = found?.value.filter(hasNews) ?? [];
    if (found && runs.length > 0) used.push(found);
    return runs;
  };

function informed(service: Source, sameRuns: SameRuns): Source {
  async function amend<T>(answer: Answer<T>, context: RequestContext, by: (value: T, runsOf: RunsOf) => Promise<T>) {
    const used: Answer<unknown>[] = [answer];
    const value = await by(answer.value, runsIn(sameRuns, context, used));
    return { value, ...provenance(used) };
  }

  async function plan(query: PlanQuery, context: RequestContext) {
    const answer = await service.plan(query, context);
    const leftOut: Journey[] = [];
    const live = await amend(answer, context, (found, runsOf) => livePlan(found, query, runsOf, leftOut));
    const amended = { ...live, notes: [...live.notes, ...notRunningNotes(leftOut.flatMap(lostRidesOf))] };
    const { journeys } = answer.value;
    const isCutShort = journeys.length >= query.count && amended.value.journeys.length < query.count;
    return { amended, stoppedAt: isCutShort ? timeAfter(journeys, query) : undefined };
  }

  return {
    ...service,
    async plan(query, context) {
      const first = await plan(query, context);
      if (first.stoppedAt === undefined) return first.amended;
      const { amended, stoppedAt } = await plan({ ...query, count: query.count * MORE }, context);
      const isShort = stoppedAt !== undefined && amended.value.journeys.length < query.count;
      return isShort ? { ...amended, value: { ...amended.value, stoppedAt } } : amended;
    },
    board: async (query, context) =>
      amend(await service.board(query, context), context, async (board, runsOf) => {
        const live = (rows: BoardEntry[] = []) => Promise.all(rows.map((row) => liveRow(row, query.arrivals, runsOf)));
        const [entries, late] = await Promise.all([live(board.entries), live(board.late)]);
        const isAmended = entries.some((entry, at) => entry !== board.entries[at]);
        return {
          ...board,
          entries: isAmended ? entries.sort((a, b) => actual(a.moment) - actual(b.moment)) : entries,
          late,
        };
      }),
    trip: async (ref, context, extras) =>
      amend(await service.trip(ref, context, extras), context, async (trip, runsOf) =>
        trip ? withRuns(trip, await runsOf(trip)) : trip,
      ),
  };
}

/** That a run was late or cancelled by a report that is no longer live. */
const isLastWord = (doubt: Doubt | undefined): boolean => doubt?.kind === "outdated" && doubt.was !== undefined;

const hasNews = ({ cancelled, alerts, calls, doubt }: Trip): boolean =>
  Boolean(cancelled || alerts?.length) ||
  isLastWord(doubt) ||
  calls.some((call) => call.cancelled || call.plannedPlatform || call.arrival?.expected || call.departure?.expected);

/** Without the journeys that the feeds would not have offered, knowing what they know. Those go to `leftOut`. */
async function livePlan(plan: Plan, query: PlanQuery, runsOf: RunsOf, leftOut: Journey[]): Promise<Plan> {
  const { journeys, next, ...shortfall } = plan;
  const { sign, start } = axisOf(query);
  const isOff = (journey: Journey) =>
    isCancelled(journey) ||
    start(journey) < sign * query.time ||
    (query.wheelchair && journey.legs.some((leg) => leg.kind === "ride" && leg.wheelchair === "no"));
  async function stillOn(journey: Journey): Promise<Journey[]> {
    const live = await liveJourney(journey, runsOf);
    if (isOff(journey) || !isOff(live)) return [live];
    leftOut.push(live);
    return [];
  }
  const open = (await Promise.all(journeys.map(stillOn))).flat();
  return { ...shortfall, journeys: open, ...(next && { next: (await stillOn(next))[0] }) };
}

/** The rides of a journey that alerts have cancelled. */
const lostRidesOf = (journey: Journey): LostRide[] =>
  ridesOf(journey).flatMap((ride, at, rides) => {
    const cause = ride.alerts?.findLast(({ effect }) => effect === NO_SERVICE);
    return cause && (cannotBoard(ride) || cannotAlight(ride, rides[at + 1])) ? { ...ride, cause } : [];
  });

async function liveJourney(journey: Journey, runsOf: RunsOf): Promise<Journey> {
  const legs = await Promise.all(journey.legs.map((leg) => (leg.kind === "ride" ? liveRide(leg, runsOf) : leg)));
  return legs.every((leg, at) => leg === journey.legs[at])
    ? journey
    : withSoundTimes({ ...journey, legs: legs as Journey["legs"] });
}

async function liveRide(ride: Ride, runsOf: RunsOf): Promise<Ride> {
  const course = courseOfRide(ride);
  const runs = await runsOf(course);
  if (runs.length === 0) return ride;
  const { calls, ...live } = withRuns({ ...ride, calls: [...course.calls] }, runs);
  return {
    ...live,
    ...(runs.some((run) => isBrokenBy(run, course)) && { cancelled: true }),
    from: nth(calls, 0) as Departing,
    stops: calls.slice(1, -1),
    to: nth(calls, -1) as Arriving,
  };
}

/** Whether a ride goes on through an end of the feeds' run that is not reached. One closed stop may be passed through. */
function isBrokenBy(run: Trip, ride: Course): boolean {
  const isOff = (calls: Call[]) => calls.every(({ cancelled }) => cancelled);
  return (
    Boolean(run.cancelled) ||
    sharedCalls(ride, run).some(
      ([own, theirs]) =>
        (theirs === 0 && own > 0 && isOff(run.calls.slice(0, 2))) ||
        (theirs === run.calls.length - 1 && own < ride.calls.length - 1 && isOff(run.calls.slice(-2))),
    )
  );
}

async function liveRow(entry: BoardEntry, arrivals: boolean, runsOf: RunsOf): Promise<BoardEntry> {
  const course = courseOfRow(entry, arrivals);
  const [run] = await runsOf(course);
  const at = run && sharedCalls(course, run)[0]?.[1];
  if (!run || at === undefined) return entry;
  const twin = nth(run.calls, at);
  // Where a run now ends early it still calls, but its departure is off.
  const isOff = (arrivals ? run.calls.slice(0, at) : run.calls.slice(at + 1)).every(({ cancelled }) => cancelled);
  const call = liveCall(entry.call, twin, twin.cancelled || run.cancelled || isOff);
  const moment = asLateAs(entry.moment, arrivals ? twin.arrival : twin.departure);
  return { ...entry, ...factsOf(entry, run, [moment]), ...(run.cancelled && { cancelled: true }), call, moment };
}

const withRuns = <T extends Service & { calls: Call[] }>(vehicle: T, runs: readonly Trip[]): T =>
  runs.reduce(withRun, vehicle);

function withRun<T extends Service & { calls: Call[] }>(vehicle: T, run: Trip): T {
  const shared = new Map(sharedCalls(vehicle, run));
  const last = vehicle.calls.length - 1;
  const calls = vehicle.calls.map((call, own) => {
    const theirs = shared.get(own);
    if (theirs === undefined) return call;
    // The feeds' run may be a part of the vehicle's, whose other parts still get to its two ends.
    const isJoin = (theirs === 0 && own > 0) || (theirs === run.calls.length - 1 && own < last);
    const twin = nth(run.calls, theirs);
    return liveCall(call, twin, !isJoin && (twin.cancelled || run.cancelled));
  });
  const isAllOff = run.cancelled && shared.has(0) && shared.has(last);
  const moments = calls.flatMap(({ arrival, departure }) => [arrival, departure]);
  return {
    ...vehicle,
    ...factsOf(vehicle, run, moments),
    ...(isAllOff && { cancelled: true }),
    calls: runningForwards(withoutUnawareTimes(calls)),
  };
}

const factsOf = (
  own: Service,
  { alerts = [], towards, plannedTowards, wheelchair, doubt }: Trip,
  shown: readonly (Moment | undefined)[],
): Partial<Service> => ({
  ...(shown.some((moment) => moment?.outdated) && doubt && { doubt }),
  ...(isLastWord(doubt) && !shown.some((moment) => moment && isStatedTime(moment)) && { doubt }),
  ...(alerts.length > 0 && { alerts: distinctAlerts([...(own.alerts ?? []), ...alerts]) }),
  ...(plannedTowards && { towards, plannedTowards }),
  ...(wheelchair === "no" && { wheelchair }),
});

const liveCall = (call: Call, twin: Call, isOff = false): Call => ({
  ...call,
  ...(call.arrival && { arrival: asLateAs(call.arrival, twin.arrival) }),
  ...(call.departure && { departure: asLateAs(call.departure, twin.departure) }),
  ...(twin.plannedPlatform && { platform: twin.platform, plannedPlatform: twin.plannedPlatform }),
  ...(isOff && { cancelled: true }),
});

function asLateAs(own: Moment, other: Moment | undefined): Moment {
  if (other?.expected === undefined) return own;
  const theirs = { ...other, planned: own.planned, expected: own.planned + delayOf(other) };
  // A guess or an old report only adds to what the service states.
  return !isStatedTime(other) && isStatedTime(own) && actual(own) >= theirs.expected ? own : theirs;
}

const delayOf = (moment: Moment): number => actual(moment) - moment.planned;

/**
 * Where the feeds' part begins or ends, one side may not have heard of the other's delay, and has the vehicle leave
 * well before it has arrived. Its more hopeful times are not believed from there on.
 */
function withoutUnawareTimes(calls: readonly Call[]): Call[] {
  let before: Moment | undefined;
  let unheardDelay = -Infinity;
  function believed(moment: Moment): Moment {
    if (moment.expected === undefined) return moment;
    if (before && actual(before) - moment.expected >= SPARE_MINUTES * MINUTE) unheardDelay = delayOf(before);
    if (delayOf(moment) < unheardDelay) return { planned: moment.planned };
    [before, unheardDelay] = [moment, -Infinity];
    return moment;
  }
  return calls.map((call) => (call.cancelled ? call : withMoments(call, believed)));
}
