import { isDeepStrictEqual } from "node:util";
import * as z from "zod/v4";
import type { Notice } from "../../../model/notice.ts";
import { DAY, type Instant, isoTime, MINUTE } from "../../../model/time.ts";
import { actual, type BoardEntry } from "../../../model/trip.ts";
import { boardOf, wantedOnBoard } from "../../../ports/filters.ts";
import type { Board, BoardQuery } from "../../../ports/source.ts";
import { alertsDuring, alertsOfRide, Notices } from "./alerts.ts";
import { type Api, type Found, get, MOST_RESULTS, readRows, timeParameter, Word } from "./api.ts";
import { MotisCall, noticesAt, toCall } from "./calls.ts";
import { stopIdOf } from "./ids.ts";
import { modesParameter, widerModesParameter } from "./modes.ts";
import { caveatsOf, Run, StopMention, toService } from "./services.ts";
import { nearestStop, unknownStop } from "./stops.ts";

const MOST_PAGES = 5;
/** MOTIS cannot filter by line, direction or the true kind of a train, and lists a late vehicle far down: pages are long. */
const ROWS_TO_SIFT = 100;
/** As in `20270201_08:15_de-DELFI_3490`. A train that crosses a border is listed once for each feed that has it. */
const FEED_IN_TRIP_ID = /^\d{8}_(?:[\d:]+_)?([^_]+)_/;

const StopTime = z.object({
  ...Run.shape,
  place: MotisCall,
  pickupDropoffType: Word,
  nextStops: z.array(StopMention).nullish(),
  previousStops: z.array(StopMention).nullish(),
});

const Reply = z.object({
  stopTimes: z.array(z.unknown()),
  place: z.object({ alerts: Notices }).nullish(),
  nextPageCursor: Word,
});

interface Row {
  entry: BoardEntry;
  /** False where travellers may not get on, or on an arrival board off. */
  isOpen: boolean;
  /** What `towards` is matched against. */
  names: string[];
  /** Whether those include the stops on its way. */
  hasStops: boolean;
  notes: Notice[];
}

function readRow(raw: unknown, arrivals: boolean, ofStop: z.infer<typeof Notices>): Row {
  const row = StopTime.parse(raw);
  const call = toCall(row.place, row);
  const moment = arrivals ? call.arrival : call.departure;
  if (!moment) throw new Error("A row lacks its time.");
  const [stops, end] = arrivals ? [row.previousStops, row.tripFrom] : [row.nextStops, row.tripTo];
  const sign = { name: arrivals ? undefined : row.headsign, cancelled: end?.cancelled };
  const served = [sign, end, ...(stops ?? [])].filter((stop) => call.cancelled || !stop?.cancelled);
  const service = toService(row);
  // A row has its ride's notices and the stop's in one list.
  const own = row.place.alerts.filter((notice) => !ofStop.some((other) => isDeepStrictEqual(notice, other)));
  return {
    entry: {
      ...service,
      cancelled: call.cancelled,
      alerts: alertsOfRide(
        service,
        own,
        [noticesAt(row.place)],
        Math.min(moment.planned, actual(moment)),
        actual(moment),
      ),
      call,
      moment,
      origin: arrivals ? end?.name : undefined,
      feed: FEED_IN_TRIP_ID.exec(row.tripId)?.[1],
    },
    isOpen: call.cancelled === true || row.pickupDropoffType !== "NOT_ALLOWED",
    names: served.flatMap((stop) => stop?.name ?? []),
    hasStops: Boolean(stops),
    notes: arrivals ? [] : caveatsOf(row),
  };
}

function readPage(body: unknown, arrivals: boolean) {
  const { stopTimes, place, nextPageCursor } = Reply.parse(body);
  const notices = place?.alerts ?? [];
  const { value: rows, notes } = readRows(stopTimes, (row) => readRow(row, arrivals, notices));
  return { rows, notes, notices, cursor: nextPageCursor || undefined };
}

type Page = ReturnType<typeof readPage>;

const timeOf = ({ entry }: Row): Instant => actual(entry.moment);
const keyOf = ({ entry }: Row): string => `${entry.ref.key} ${entry.call.stop.id} ${entry.moment.planned}`;

async function pager(query: BoardQuery, mode: string, api: Api): Promise<(cursor?: string) => Promise<Page>> {
  const { stop, time, arrivals, towards, count } = query;
  const parameters = {
    stopId: stopIdOf(stop.id) ?? stopIdOf((await nearestStop(stop, api)).id),
    time: timeParameter(Math.floor(time / MINUTE) * MINUTE),
    arriveBy: arrivals,
    // Arrivals are otherwise listed backwards from the time.
    direction: "LATER",
    n: Math.min(Math.max(count, ROWS_TO_SIFT), MOST_RESULTS),
    mode,
    fetchStops: towards ? true : undefined,
  };
  return async (pageCursor) => {
    const page = await get(api, "stoptimes", { ...parameters, pageCursor }, (body) => readPage(body, arrivals));
    if (!page) throw unknownStop([stop], api);
    return page;
  };
}

async function sift(query: BoardQuery, mode: string, api: Api) {
  const { stop, time, towards, count } = query;
  const wanted = wantedOnBoard(query);
  const isCandidate = (row: Row) =>
    row.isOpen && timeOf(row) >= time && wanted.line(row.entry) && wanted.mode(row.entry);
  const pageAt = await pager(query, mode, api);

  const pages: Page[] = [];
  const found = new Map<string, Row>();
  const notes: Notice[] = [];
  let stoppedAt: Instant | undefined;
  for (;;) {
    const page = await pageAt(pages.at(-1)?.cursor);
    pages.push(page);
    for (const row of page.rows.filter(isCandidate)) {
      if (!towards || row.names.some(wanted.place)) found.set(keyOf(row), row);
      else if (!row.hasStops) notes.push({ code: "towards_by_sign" });
    }
    const reached = Math.max(...page.rows.map(timeOf));
    if (found.size >= count || page.rows.length === 0 || !page.cursor || reached > time + DAY) break;
    if (pages.length === MOST_PAGES) {
      notes.push({ code: "searched_until", source: api.name, time: isoTime(reached, stop.zone) });
      stoppedAt = reached;
      break;
    }
  }
  return { pages, found, notes, stoppedAt };
}

export async function board(query: BoardQuery, api: Api): Promise<Found<Board>> {
  const { time, modes } = query;
  const [own, wider] = [modesParameter(modes), widerModesParameter(modes)];
  const { pages, found, notes, stoppedAt } = await sift(query, wider, api);
  // At a large station the other trains use up the pages long before the night train leaves.
  const beyond = stoppedAt !== undefined && own !== wider ? (await sift(query, own, api)).found : [];

  const rows = [...new Map([...found, ...beyond]).values()];
  const listed = boardOf(
    rows.map(({ entry }) => entry),
    query,
  );
  const shown = rows.filter(({ entry }) => listed.entries.includes(entry));
  const last = listed.entries.at(-1);
  return {
    value: {
      ...listed,
      stoppedAt,
      alerts: alertsDuring(pages[0]?.notices ?? [], time, last ? actual(last.moment) : time + DAY)?.map((alert) => ({
        ...alert,
        stops: [last?.call.stop.name ?? query.stop.name],
      })),
    },
    notes: [...[...pages, ...shown].flatMap((part) => part.notes), ...notes],
  };
}
