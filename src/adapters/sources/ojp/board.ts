import * as z from "zod/v4";
import { PerronError } from "../../../model/errors.ts";
import type { Notice } from "../../../model/notice.ts";
import type { LineAtStop, Place } from "../../../model/place.ts";
import { DAY, HOUR, isoTime, MINUTE } from "../../../model/time.ts";
import { type Alert, actual, type BoardEntry, distinctAlerts } from "../../../model/trip.ts";
import type { RequestContext } from "../../../ports/context.ts";
import { boardOf, wantedOnBoard } from "../../../ports/filters.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { Board, BoardQuery, PlaceMatch } from "../../../ports/source.ts";
import { rowsOf } from "../../http/lenient.ts";
import { answer, unreadableNotes } from "./answer.ts";
import { ask, type Ojp } from "./client.ts";
import { isOwn, requireCovered } from "./coverage.ts";
import { stationRefOf } from "./ids.ts";
import { findPlaces } from "./places.ts";
import { CallXml, toCall } from "./read-call.ts";
import { toContext } from "./read-context.ts";
import { ServiceXml, toService } from "./read-service.ts";
import { concernsStop, type Situation } from "./read-situations.ts";
import { stopEvents } from "./requests.ts";
import { Flag, group, many, Text } from "./xml.ts";

const MOST_REQUESTS = 4;
/** For rows that rounding the time lets in. */
const SPARE_ROWS = 5;
const ROWS_TO_FILTER = 60;

interface StopEvent {
  entry: BoardEntry;
  /** What `towards` can match: the sign and later stops, or on an arrival board the origin and earlier ones. */
  reaches: string[];
}

export async function board(ojp: Ojp, query: BoardQuery, context: RequestContext): Promise<Answer<Board>> {
  const stop = await stopFor(ojp, query.stop, context);
  const isWanted = filterFor(query);
  const isFiltered = query.line !== undefined || query.towards !== undefined || Boolean(query.modes?.length);
  const count = Math.max(query.count + SPARE_ROWS, isFiltered ? ROWS_TO_FILTER : 0);
  const end = query.time + DAY;

  const events = new Map<string, StopEvent>();
  const situations: Situation[] = [];
  let found: BoardEntry[] = [];
  let time = Math.floor(query.time / MINUTE) * MINUTE;
  let unreadable = 0;
  let done = false;
  for (let asked = 0; asked < MOST_REQUESTS && !done; asked++) {
    const question = stopEvents({ ...query, stop, time, count });
    const page = await ask(ojp, question, context, (delivery, language) =>
      readBoard(delivery, query.arrivals, language),
    );
    const known = events.size;
    for (const event of page.rows) events.set(`${event.entry.ref.key} ${event.entry.moment.planned}`, event);
    situations.push(...page.situations);
    unreadable = Math.max(unreadable, page.unreadable);
    found = [...events.values()].filter(isWanted).map(({ entry }) => entry);
    // There is no cursor, so the next page starts at the last row's minute, which may hold more.
    const last = Math.max(...page.rows.map(({ entry }) => entry.moment.planned));
    time = Math.max(time + MINUTE, Math.floor(last / MINUTE) * MINUTE);
    done = found.length >= query.count || events.size === known || time > end;
  }

  const notes = unreadableNotes(unreadable);
  if (stop !== query.stop) notes.push({ code: "nearest_board", stop: stop.name });
  if (!done) notes.push({ code: "searched_until", source: "OJP", time: isoTime(time, stop.zone) });
  return answer(
    { ...boardOf(found, query), stoppedAt: done ? undefined : time, alerts: alertsAt(stop, situations) },
    notes,
  );
}

async function stopFor(ojp: Ojp, place: Place, context: RequestContext): Promise<Place> {
  requireCovered(place);
  if (isOwn(place)) return place;
  const [nearest] = (await findPlaces(ojp, { near: place.position, kind: "stop", limit: 5 }, context)).value;
  if (nearest) return nearest.place;
  throw new PerronError("NOT_COVERED", { code: "no_stop_near", source: "OJP", place: place.name });
}

function filterFor(query: BoardQuery): (event: StopEvent) => boolean {
  const wanted = wantedOnBoard(query);
  return ({ entry, reaches }) =>
    actual(entry.moment) >= query.time &&
    wanted.mode(entry) &&
    wanted.line(entry) &&
    (query.towards === undefined || reaches.some(wanted.place));
}

function alertsAt(stop: Place, situations: Situation[]): Alert[] {
  const concerning = situations.filter((situation) => concernsStop(situation, stationRefOf(stop) ?? "", stop.name));
  return distinctAlerts(
    concerning.map(({ alert, isAboutStops }) => (isAboutStops ? { ...alert, stops: [stop.name] } : alert)),
  );
}

const OtherCalls = many(z.object({ CallAtStop: z.object({ StopPointName: Text, NotServicedStop: Flag }) }));
const Result = z.object({
  StopEvent: z.object({
    PreviousCall: OtherCalls,
    ThisCall: z.object({ CallAtStop: CallXml }),
    OnwardCall: OtherCalls,
    Service: ServiceXml,
  }),
});
const Delivery = group({ StopEventResponseContext: z.unknown().optional(), StopEventResult: many(z.unknown()) });

export function readBoard(xml: unknown, arrivals: boolean, language?: string) {
  const delivery = Delivery.parse(xml);
  const context = toContext(delivery.StopEventResponseContext, language);
  const events = rowsOf(delivery.StopEventResult, (row): StopEvent => {
    const { PreviousCall, ThisCall, OnwardCall, Service } = Result.parse(row).StopEvent;
    const call = toCall(ThisCall.CallAtStop, Service, context);
    const moment = arrivals ? call.arrival : call.departure;
    if (!moment) throw new Error("A row needs its time.");
    const origin = arrivals && Service.OriginText !== "n/a" ? Service.OriginText : undefined;
    const others = (arrivals ? PreviousCall : OnwardCall).map((other) => other.CallAtStop);
    const entry = { ...toService(Service, context, [ThisCall.CallAtStop]), call, moment, origin };
    // A cancelled row keeps its place on the board; a run cut short must not promise the stops that it drops.
    const served = others.filter((other) => !other.NotServicedStop || entry.cancelled || call.cancelled);
    const isCutShort = served.at(arrivals ? 0 : -1) !== others.at(arrivals ? 0 : -1);
    const sign = arrivals ? origin : entry.towards;
    return { entry, reaches: [...served.map((other) => other.StopPointName), ...(sign && !isCutShort ? [sign] : [])] };
  });
  return { ...events, situations: [...context.situations.values()] };
}

/** Each costs one of the 50 requests a minute. */
const MOST_STOPS_WITH_LINES = 3;
const DEPARTURES_FOR_LINES = 40;

/** The service has no list of a stop's lines, so they are taken from its departures. */
export async function withLines(
  ojp: Ojp,
  found: Answer<PlaceMatch[]>,
  context: RequestContext,
): Promise<Answer<PlaceMatch[]>> {
  const chosen = found.value.filter(({ place }) => place.kind === "stop").slice(0, MOST_STOPS_WITH_LINES);
  if (chosen.length === 0) return found;
  const value = await Promise.all(
    found.value.map(async (match) =>
      chosen.includes(match) ? { place: { ...match.place, lines: await linesAt(ojp, match.place, context) } } : match,
    ),
  );
  const note: Notice = { code: "lines_from_departures", source: "OJP", stops: MOST_STOPS_WITH_LINES };
  return { ...found, value, notes: [...(found.notes ?? []), note] };
}

async function linesAt(ojp: Ojp, stop: Place, context: RequestContext): Promise<LineAtStop[] | undefined> {
  const time = Math.floor(ojp.clock() / HOUR) * HOUR;
  try {
    const question = stopEvents({ stop, time, arrivals: false, count: DEPARTURES_FOR_LINES });
    const { rows } = await ask(ojp, question, context, (delivery, language) => readBoard(delivery, false, language));
    const lines = rows.map(({ entry: { line, mode, towards } }) => ({ line, mode, towards }));
    return [...new Map(lines.map((line) => [JSON.stringify(line), line])).values()];
  } catch (error) {
    if (error instanceof PerronError) return undefined;
    throw error;
  }
}
