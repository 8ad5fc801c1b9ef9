import { changeByRuleOfThumb } from "../../model/change-time.ts";
import { judgeConnection, type Verdict } from "../../model/connection.ts";
import { invalidInput } from "../../model/errors.ts";
import { type Followable, type Ride, walkSeconds } from "../../model/journey.ts";
import type { Place } from "../../model/place.ts";
import { metresApart } from "../../model/stations.ts";
import { type Instant, isoTime, MINUTE } from "../../model/time.ts";
import { actual, type BoardEntry, isSameRun } from "../../model/trip.ts";
import type { UserContext } from "../../ports/context.ts";
import { provenance, type Reply } from "../../ports/reply.ts";
import { statedChangeTime } from "../check/refresh.ts";
import type { CheckState } from "../check/state.ts";
import { type BoardReply, board } from "../departures/board.ts";
import type { Ports } from "../ports.ts";

/** A time that is a vehicle's own names that vehicle. Any other is where the search begins. */
export interface HubQuestion {
  stop: string;
  arrival?: string;
  departure?: string;
}

type Entry = Followable<BoardEntry>;

export interface HubChange extends Verdict {
  from: Entry;
  to: Entry;
  margin: "ample" | "fair" | "tight" | "impossible";
}

export interface HubReply extends Reply {
  stop: Place;
  /** Shortest first. One that is impossible is listed, last, only if both its vehicles were named. */
  changes: HubChange[];
}

const ROWS = 40;
/** Of arrivals or departures, where the time names none. */
const NEXT_FEW = 3;
const LOOK_BACK = 20 * MINUTE;
const AMPLE_SPARE_MINUTES = 8;
const MOST_CHANGES = 20;

/** The changes that can be made at a station, from its arrival and departure boards. */
export async function hubChanges(question: HubQuestion, ports: Ports, context: UserContext): Promise<HubReply> {
  const { arriving, leaving } = await boardsFor(question, ports, context);
  const state: CheckState = { ports, context, answers: [], notes: [] };
  const incoming = choose(arriving, question.arrival, state);
  const outgoing = choose(leaving, question.departure, state);
  const arrivals = question.arrival || question.departure ? incoming.entries : incoming.entries.slice(0, NEXT_FEW);

  const bothNamed = incoming.isNamed && outgoing.isNamed;
  const pairs = arrivals
    .flatMap((from) => outgoing.entries.map((to) => ({ from, to })))
    .filter(({ from, to }) => !isSameRun(from, to) && (bothNamed || !turnsBack(from, to)));
  const all = await Promise.all(pairs.map(({ from, to }) => changeBetween(from, to, state)));
  all.sort((a, b) => a.minutes - b.minutes);
  const impossible = all.filter(({ margin }) => margin === "impossible");
  const possible = shortestOfEachKind(all.filter((change) => !impossible.includes(change)));
  const changes = [...possible, ...(bothNamed ? impossible : [])];
  if (possible.length === 0) state.notes.push({ code: "no_hub_change" });
  if (changes.length > MOST_CHANGES) state.notes.push({ code: "shortest_changes", count: MOST_CHANGES });

  const { now, zone, stop } = arriving;
  const sourced = provenance([arriving, leaving, { credits: [], notes: state.notes }]);
  return { now, zone, stop, changes: changes.slice(0, MOST_CHANGES), ...sourced };
}

/** The board whose time was given goes first, and tells where the other begins. */
async function boardsFor({ stop, arrival, departure }: HubQuestion, ports: Ports, context: UserContext) {
  const read = (stop: string, arrivals: boolean, time?: string) =>
    board({ stop, arrivals, time, limit: ROWS }, ports, context);

  if (departure && !arrival) {
    const leaving = await read(stop, false, departure);
    const { now, time, zone } = leaving;
    const from = Math.max(time - LOOK_BACK, time >= now ? now : 0);
    return { leaving, arriving: await read(leaving.stop.id, true, isoTime(from, zone)) };
  }
  const arriving = await read(stop, true, arrival);
  const first = arriving.entries[0];
  const from = isoTime(first ? actual(first.moment) : arriving.time, arriving.zone);
  const leaving = await read(arriving.stop.id, false, departure ?? from);
  if (!departure || leaving.time >= arriving.time) return { arriving, leaving };

  throw invalidInput({
    code: "departure_before_arrival",
    departure: isoTime(leaving.time, leaving.zone),
    arrival: isoTime(arriving.time, arriving.zone),
  });
}

function choose({ entries, time, zone, arrivals }: BoardReply, words: string | undefined, { notes }: CheckState) {
  if (!words) return { entries, isNamed: false };
  const isThen = (instant: Instant) => Math.floor(instant / MINUTE) === Math.floor(time / MINUTE);
  const named = entries.filter(({ moment }) => isThen(moment.planned) || isThen(actual(moment)));
  if (named.length > 0) return { entries: named, isNamed: true };
  notes.push({ code: "nothing_at_that_time", arrivals, time: isoTime(time, zone) });
  return { entries: entries.slice(0, NEXT_FEW), isNamed: false };
}

const turnsBack = (from: Entry, to: Entry): boolean =>
  from.line === to.line && from.origin !== undefined && from.origin === to.towards;

async function changeBetween(from: Entry, to: Entry, state: CheckState): Promise<HubChange> {
  const [before, after] = [asRide(from), asRide(to)];
  const walk = walkSeconds(metresApart(from.call.stop, to.call.stop) ?? 0);
  const changeTime = (await statedChangeTime(before, after, state)) ?? changeByRuleOfThumb(from, to, walk);
  const verdict = judgeConnection({ walks: [], ride: before }, { walks: [], ride: { ...after, changeTime } }, {});
  return { ...verdict, from, to, margin: marginOf(verdict) };
}

function marginOf({ status, hasTime, minutes, neededMinutes }: Verdict): HubChange["margin"] {
  if (!hasTime || status === "cancelled") return "impossible";
  if (status === "tight") return "tight";
  return minutes - neededMinutes < AMPLE_SPARE_MINUTES ? "fair" : "ample";
}

/** A source knows a change by the halts at which one ride ends and the next begins. */
const asRide = ({ call, moment, ...service }: BoardEntry): Ride => ({
  ...service,
  kind: "ride",
  from: { ...call, departure: moment },
  to: { ...call, arrival: moment },
  stops: [],
});

/** A later vehicle of the same line and direction is worth listing only while the changes before it are tight. */
function shortestOfEachKind(shortestFirst: HubChange[]): HubChange[] {
  const settled = new Set<string>();
  return shortestFirst.filter(({ from, to, margin }) => {
    const kind = JSON.stringify([from.line, from.origin, to.line, to.towards]);
    if (settled.has(kind)) return false;
    if (margin !== "tight") settled.add(kind);
    return true;
  });
}
