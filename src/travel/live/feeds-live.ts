import { nth } from "../../lib/nth.ts";
import { attempt } from "../../model/errors.ts";
import type { Journey, Ride } from "../../model/journey.ts";
import { type Course, courseOfRide, courseOfRow, sharedCalls } from "../../model/same-vehicle.ts";
import { withSoundTimes } from "../../model/service-times.ts";
import { isCancelled } from "../../model/status.ts";
import {
  type Arriving,
  actual,
  type BoardEntry,
  type Call,
  type Departing,
  distinctAlerts,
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

/** The feeds' runs for a service's vehicle, if they say anything that a timetable does not. */
type RunsOf = (course: Course) => Promise<Trip[]>;

/** The sources, with what the feeds' live data says of a vehicle laid over every service's word on it. */
export function withFeedsLive(sources: readonly Source[]): Source[] {
  const feeds = sources.find(isLocal);
  return sources.map((source) => (feeds?.sameRuns && source !== feeds ? informed(source, feeds.sameRuns) : source));
}

function informed(service: Source, sameRuns: NonNullable<Source["sameRuns"]>): Source {
  async function amend<T>(answer: Answer<T>, context: RequestContext, by: (value: T, runsOf: RunsOf) => Promise<T>) {
    const used: Answer<unknown>[] = [answer];
    const value = await by(answer.value, async (course) => {
      const found = await attempt(sameRuns(course, context), [], context.signal);
      const runs = found?.value.filter(hasNews) ?? [];
      if (found && runs.length > 0) used.push(found);
      return runs;
    });
    return { value, ...provenance(used) };
  }

  async function plan(query: PlanQuery, context: RequestContext) {
    const answer = await service.plan(query, context);
    const amended = await amend(answer, context, (found, runsOf) => livePlan(found, query, runsOf));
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

const hasNews = ({ cancelled, alerts, calls }: Trip): boolean =>
  Boolean(cancelled || alerts?.length) ||
  calls.some((call) => call.cancelled || call.plannedPlatform || call.arrival?.expected || call.departure?.expected);

/** Without the journeys that the feeds would not have offered, knowing what they know. */
async function livePlan({ journeys, next, ...shortfall }: Plan, query: PlanQuery, runsOf: RunsOf): Promise<Plan> {
  const { sign, start } = axisOf(query);
  const isOff = (journey: Journey) =>
    isCancelled(journey) ||
    start(journey) < sign * query.time ||
    (query.wheelchair && journey.legs.some((leg) => leg.kind === "ride" && leg.wheelchair === "no"));
  async function stillOn(journey: Journey): Promise<Journey[]> {
    const live = await liveJourney(journey, runsOf);
    return isOff(live) && !isOff(journey) ? [] : [live];
  }
  const open = (await Promise.all(journeys.map(stillOn))).flat();
  return { ...shortfall, journeys: open, ...(next && { next: (await stillOn(next))[0] }) };
}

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
  return { ...live, from: nth(calls, 0) as Departing, stops: calls.slice(1, -1), to: nth(calls, -1) as Arriving };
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
  return { ...entry, ...factsOf(entry, run), ...(run.cancelled && { cancelled: true }), call, moment };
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
  return { ...vehicle, ...factsOf(vehicle, run), ...(isAllOff && { cancelled: true }), calls: forwards(calls) };
}

const factsOf = (
  own: Service,
  { alerts = [], towards, plannedTowards, wheelchair, doubt }: Trip,
): Partial<Service> => ({
  ...(doubt?.kind === "outdated" && doubt.keepsDelay && { doubt }),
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

const asLateAs = (own: Moment, other: Moment | undefined): Moment =>
  other?.expected === undefined
    ? own
    : { ...other, planned: own.planned, expected: own.planned + other.expected - other.planned };

/** A delay goes on beyond the feeds' last stop, where the vehicle would otherwise arrive before it has left. */
function forwards(calls: readonly Call[]): Call[] {
  let before: Moment | undefined;
  const next = (moment: Moment) => {
    const isBehind = before && (moment.expected === undefined || actual(moment) < actual(before));
    before = isBehind && before && actual(before) > before.planned ? asLateAs(moment, before) : moment;
    return before;
  };
  return calls.map((call) =>
    call.cancelled
      ? call
      : {
          ...call,
          ...(call.arrival && { arrival: next(call.arrival) }),
          ...(call.departure && { departure: next(call.departure) }),
        },
  );
}
