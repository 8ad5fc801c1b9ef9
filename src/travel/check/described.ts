import { nth } from "../../lib/nth.ts";
import { wayOf, wayOver } from "../../model/crossing.ts";
import { invalidInput, PerronError } from "../../model/errors.ts";
import { mayBeTrainNumber, readTripName, serviceName, trainNumber } from "../../model/line.ts";
import { isTrain } from "../../model/mode.ts";
import { isSameButForTown } from "../../model/names/town-apart.ts";
import type { Notice } from "../../model/notice.ts";
import type { Place } from "../../model/place.ts";
import { isAt, isSameStop, metresApart, rankedStations } from "../../model/stations.ts";
import { type Instant, isoTime, localDay, MINUTE } from "../../model/time.ts";
import { actual, type BoardEntry, distinctAlerts, isSameRun, type Trip } from "../../model/trip.ts";
import type { RequestContext } from "../../ports/context.ts";
import { type Answer, provenance } from "../../ports/reply.ts";
import type { Board, BoardQuery, Source } from "../../ports/source.ts";
import { fitter } from "../places/candidate.ts";
import { resolveEnds } from "../places/resolve-ends.ts";
import { askSources, sourcesFor } from "../sources/ask-sources.ts";
import { handOver, handOverStop } from "../sources/hand-over.ts";
import { firstDeparture, timeFrom } from "../time/when.ts";
import type { DescribedLeg } from "./question.ts";
import { completed } from "./refresh.ts";
import type { CheckState } from "./state.ts";
import { legsFrom, stayingAboard } from "./through-legs.ts";
import type { TrackedJourney, TrackedLeg } from "./tracked-journey.ts";

/** How far the time given may be from the timetable's. */
const TOLERANCE = 10 * MINUTE;
/** A late vehicle is listed behind those that were planned after it. */
const BOARD_ROWS = 60;
const MAX_RUNS_TRIED = 4;

interface Wanted {
  line: string;
  from: Place;
  to: Place;
  time: Instant;
}

/** With the places as its source knows them. */
interface Found {
  /** Several where the vehicle goes on as other trips. */
  legs: TrackedLeg[];
  from: Place;
  to: Place;
}

/** The runs that a ticket's legs stand for, and the places where they begin and end. */
export async function findDescribed(
  described: DescribedLeg[],
  underWay: boolean,
  state: CheckState,
): Promise<{ tracked: TrackedJourney; from: Place; to: Place }> {
  const legs: TrackedLeg[] = [];
  const asked: Omit<Found, "legs">[] = [];
  for (const [index, given] of described.entries()) {
    try {
      const before = legs.at(-1);
      const wanted = await understand(given, before, underWay, state);
      const { legs: found, ...used } = await findLeg(wanted, before, state);
      legs.push(...found.map((leg, at) => (before && at === 0 ? following(before, leg) : leg)));
      asked.push(used);
    } catch (error) {
      if (!(error instanceof PerronError)) throw error;
      throw error.framed((cause) => ({ code: "in_leg", leg: index + 1, cause }));
    }
  }
  return {
    tracked: await completed({ legs, lastWalks: [] }, state),
    from: nth(asked, 0).from,
    to: nth(asked, -1).to,
  };
}

async function understand(
  given: DescribedLeg,
  before: TrackedLeg | undefined,
  underWay: boolean,
  { ports, context, notes }: CheckState,
): Promise<Wanted> {
  if (!given.line || !given.from || !given.to || !given.time) {
    const names = (["line", "from", "to", "time"] as const).filter((name) => !given[name]);
    throw invalidInput({ code: "leg_incomplete", names });
  }
  const { from, to } = await resolveEnds(given.from, given.to, ports, context);
  const setting = { argument: "time", zone: from.zone, now: ports.clock() } as const;
  const time = before
    ? timeFrom(given.time, before.ride.from.departure.planned, setting)
    : firstDeparture(given.time, underWay, setting);
  if (!before && localDay(time, from.zone) !== localDay(setting.now, from.zone)) {
    notes.push({ code: "first_leg_read", time: isoTime(time, from.zone) });
  }
  return { line: given.line, from, to, time };
}

async function findLeg(wanted: Wanted, before: TrackedLeg | undefined, state: CheckState): Promise<Found> {
  const scope = { places: [wanted.from, wanted.to], time: wanted.time, stayWith: before?.ride.ref.source };
  const answer = await askSources(
    await sourcesFor(scope, state.ports),
    state.context,
    (source, context) => legFrom(source, wanted, context),
    (found) => found instanceof PerronError,
  );
  if (answer.value instanceof PerronError) throw answer.value;
  state.answers.push(answer);
  return answer.value;
}

/** The run, or why this source has none like it. */
async function legFrom(source: Source, wanted: Wanted, context: RequestContext): Promise<Answer<Found | PerronError>> {
  const { line, time } = wanted;
  const [origin, to] = await Promise.all([
    handOver(wanted.from, source, context),
    handOver(wanted.to, source, context),
  ]);
  const from = origin.stations ? origin : await handOverStop(wanted.from, source, context);
  const query = { stop: from, time: time - TOLERANCE, arrivals: false, line, count: BOARD_ROWS };
  const { board, byTimeAlone, lacksNumbers } = await departures(source, query, context);
  const none = (notice: Notice) => ({ ...board, value: new PerronError("NOT_FOUND", notice) });
  const off = ({ moment }: BoardEntry) => Math.abs(moment.planned - time);
  const entries = board.value.entries.toSorted((a, b) => off(a) - off(b));
  const near = entries.filter((entry) => off(entry) <= (byTimeAlone ? 0 : TOLERANCE));
  const leaves = ({ moment }: BoardEntry) => isoTime(moment.planned, from.zone);
  const asked = { line, from: from.name, time: isoTime(time, from.zone) };

  for (const entry of near.slice(0, MAX_RUNS_TRIED)) {
    const answer = await source.trip(entry.ref, context);
    const legs = answer.value && (await legsOf(answer.value, entry, [to, wanted.to], source, context));
    if (!legs) continue;
    const { credits, notes } = provenance([board, answer]);
    if (byTimeAlone)
      notes.push({ code: lacksNumbers ? "found_by_time" : "other_line_taken", asked, line: serviceName(entry) });
    if (off(entry) >= MINUTE) notes.push({ code: "other_time_taken", asked, time: leaves(entry) });
    notes.push(
      ...otherStopNote(entry, nth(legs, 0).ride.from.stop, wanted.from, origin),
      ...otherStopNote(entry, nth(legs, -1).ride.to.stop, wanted.to, to),
    );
    return { value: { legs, from, to }, credits, notes };
  }
  if (near.length > 0 && !byTimeAlone) return none({ code: "ride_goes_elsewhere", asked, to: to.name });
  if (lacksNumbers) return none({ code: "none_by_time", asked });
  const closest = byTimeAlone ? undefined : (entries[0] ?? board.value.next);

  return none({ code: "ride_not_found", asked, next: closest && leaves(closest) });
}

/** A stop beside the one on the ticket stands in for it. Two sources may also write one stop's name differently. */
function otherStopNote(entry: BoardEntry, used: Place, asked: Place, handedOver: Place): Notice[] {
  const isIt = (place: Place) =>
    isAt(used, place) ||
    isSameStop(used, place) ||
    isSameButForTown(used, place) ||
    fitter(place.name)([used.name])?.kind === "exact";
  if (asked.kind !== "stop" || [asked, handedOver].some(isIt)) return [];
  const metres = Math.round((metresApart(used, asked) ?? 0) / 10) * 10 || undefined;
  return [{ code: "other_stop_taken", line: serviceName(entry), asked: asked.name, stop: used.name, metres }];
}

/**
 * People name a brand, such as "Eurostar", where the timetable has a code. A name with a number is taken at its word,
 * except against trains of its category whose numbers the timetable lacks.
 */
async function departures(
  source: Source,
  query: BoardQuery & { line: string },
  context: RequestContext,
): Promise<{ board: Answer<Board>; byTimeAlone: boolean; lacksNumbers?: boolean }> {
  const board = await atEachStation(source, query, context);
  if (board.value.entries.length > 0 || board.value.next) return { board, byTimeAlone: false };
  if (!/\d/.test(query.line)) {
    return { board: await atEachStation(source, { ...query, line: undefined }, context), byTimeAlone: true };
  }
  const { category, line = category, number = "" } = readTripName(query.line);
  const unfound = {
    board,
    byTimeAlone: false,
    lacksNumbers: board.notes?.some(({ code }) => code === "no_train_numbers"),
  };
  if (!line || !mayBeTrainNumber(query.line, number)) return unfound;
  const alike = await atEachStation(source, { ...query, line }, context);
  const entries = alike.value.entries.filter((entry) => isTrain(entry.mode) && trainNumber(entry) === undefined);
  return entries.length > 0
    ? { board: { ...alike, value: { entries } }, byTimeAlone: true, lacksNumbers: true }
    : unfound;
}

/** A ticket may give the time at any of a city's stations, while the city's own board has a train at one only. */
async function atEachStation(source: Source, query: BoardQuery, context: RequestContext): Promise<Answer<Board>> {
  const boards = await Promise.all(
    rankedStations(query.stop).map(({ station }) => source.board({ ...query, stop: station }, context)),
  );
  const entries = boards.flatMap(({ value }) => value.entries);
  const [next] = boards.flatMap(({ value }) => value.next ?? []).sort((a, b) => a.moment.planned - b.moment.planned);
  return { value: { entries, next }, ...provenance(boards) };
}

async function legsOf(trip: Trip, entry: BoardEntry, ends: Place[], source: Source, context: RequestContext) {
  const board = trip.calls.findIndex(
    ({ stop, departure }) => departure?.planned === entry.moment.planned && isAt(stop, entry.call.stop),
  );
  // A board may know more of its stop than the trip does.
  const atStop = entry.alerts?.filter(({ stops }) => stops) ?? [];
  const alerts = atStop.length > 0 ? distinctAlerts([...atStop, ...(trip.alerts ?? [])]) : trip.alerts;
  const signed = { ...trip, towards: entry.towards ?? trip.towards, byWayOf: entry.byWayOf, alerts };
  for (const to of ends) {
    const legs = await legsFrom(signed, board, to, async (ref) => (await source.trip(ref, context)).value);
    if (legs.length > 0) return legs;
  }
  return undefined;
}

function following(before: TrackedLeg, leg: TrackedLeg): TrackedLeg {
  const [off, on] = [before.ride.to, leg.ride.from];
  if (on.departure.planned < off.arrival.planned && actual(on.departure) < actual(off.arrival)) {
    throw invalidInput({ code: "leg_too_early", time: isoTime(on.departure.planned, on.stop.zone) });
  }
  if (isAt(off.stop, on.stop)) {
    const link = before.continuations?.find(
      (one) =>
        isSameRun(one, leg.ride) && one.arrival === off.arrival.planned && one.departure === on.departure.planned,
    );
    return link || isSameRun(before.ride, leg.ride) ? stayingAboard(leg, link) : leg;
  }
  const way = wayOver(metresApart(off.stop, on.stop));
  return { ...leg, walks: [wayOf(off.stop, on.stop, { planned: off.arrival.planned }, way.seconds, way)] };
}
