import { present } from "../../../model/notice.ts";
import type { Place } from "../../../model/place.ts";
import { notVouchedFor } from "../../../model/service-times.ts";
import { DAY, isoTime } from "../../../model/time.ts";
import { actual, type BoardEntry } from "../../../model/trip.ts";
import { boardOf, wantedOnBoard } from "../../../ports/filters.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { Board, BoardQuery } from "../../../ports/source.ts";
import { type Api, answer, notCovered, unlessFailed, unreadableNote } from "./api.ts";
import { type Departure, departuresAt } from "./departures.ts";
import { itineraryOf } from "./itinerary.ts";
import { motsFor } from "./modes.ts";
import { nearestStop } from "./places.ts";
import { addAlerts } from "./route-changes.ts";
import { hasId, type Run, serviceOf } from "./run.ts";
import { nameWithTown, ownId } from "./stops.ts";

const MOST_PAGES = 5;
/** For rows that the exact time or a mode rules out. */
const SPARE_ROWS = 10;
const FILTERED_PAGE = 100;

export async function board(api: Api, query: BoardQuery): Promise<Answer<Board>> {
  if (motsFor(query.modes).length === 0)
    return answer({ entries: [], onNoDate: true }, { code: "modes_lacking", source: "VVO" });
  const { position, id, name } = query.stop;
  const stop = ownId(id) ? query.stop : position && (await nearestStop(api, position));
  if (!stop) throw notCovered({ code: "no_stop_near", source: "VVO", place: name });

  const { found, notes, stoppedAt } = await gather(api, stop, query);
  const rows = boardOf(
    found.map((row) => entryOf(row, stop, api)),
    query,
  );
  return answer({ ...rows, stoppedAt }, ...notes, await addAlerts(api, rows.entries));
}

function entryOf(row: Departure, stop: Place, { liveUntil }: Api): BoardEntry {
  const call = notVouchedFor({ ...row.call, stop }, liveUntil);
  const moment = call.departure ?? call.arrival ?? row.moment;
  return { ...serviceOf(row.run), cancelled: call.cancelled, call, moment };
}

/** The service has no paging, so each page starts at the time where the one before ended. */
async function gather(api: Api, stop: Place, query: BoardQuery) {
  const { arrivals, modes, count, line, towards } = query;
  const wanted = wantedOnBoard(query);
  const isLine = (run: Run) => wanted.line(run) || (line !== undefined && hasId(run, line));
  const passes = towards === undefined ? async () => true : passingTest(api, wanted.place);
  const limit = Math.max(count + SPARE_ROWS, line || towards ? FILTERED_PAGE : 0);
  const seen = new Set<string>();
  const found: Departure[] = [];
  let [time, unreadable, isUnsure, isDone] = [query.time, 0, false, false];

  for (let pages = 0; pages < MOST_PAGES && !isDone; pages++) {
    const page = await departuresAt(api, { stopId: ownId(stop.id) ?? "", time, arrivals, modes, limit });
    if (!page && pages === 0) throw notCovered({ code: "no_board", source: "VVO", stop: stop.name });
    const fresh = (page?.rows ?? []).filter((row) => !seen.has(keyOf(row)));
    for (const row of fresh) seen.add(keyOf(row));
    const rows = fresh.filter(({ run, moment }) => actual(moment) >= query.time && isLine(run) && wanted.mode(run));
    const verdicts = await Promise.all(rows.map(passes));
    found.push(...rows.filter((_, index) => verdicts[index]));
    unreadable += page?.unreadable ?? 0;
    isUnsure ||= verdicts.includes(undefined);
    time = Math.max(time, ...fresh.map(({ moment }) => Math.min(moment.planned, actual(moment))));
    isDone = fresh.length === 0 || found.length >= count || time > query.time + DAY;
  }

  const notes = present([
    unreadableNote(unreadable),
    isUnsure && { code: "towards_by_sign" },
    !isDone && { code: "searched_until", source: "VVO", time: isoTime(time, stop.zone) },
  ]);
  return { found, notes, stoppedAt: isDone ? undefined : time };
}

const keyOf = ({ run }: Departure): string => [run.tripId, run.time, run.towards].join("\n");

const MOST_LOOKUPS = 16;

/**
 * Tells whether a vehicle goes on to a place, or on an arrival board has come from it; undefined if that could not be
 * found out. A board has only signs, so one run of each line, direction and sign is looked up for its stops.
 */
function passingTest(api: Api, isPlace: (name: string) => boolean) {
  const verdicts = new Map<string, Promise<boolean | undefined>>();

  async function lookUp({ run, moment }: Departure): Promise<boolean | undefined> {
    const stops = (await unlessFailed(itineraryOf(api, run, actual(moment))))?.rows;
    if (!stops) return undefined;
    const here = stops.findIndex((stop) => stop.isAsked);
    const others = run.arrives ? stops.slice(0, here) : stops.slice(here + 1);
    return others.some(({ call }) => isPlace(nameWithTown(call.stop)));
  }

  return async (departure: Departure): Promise<boolean | undefined> => {
    const { tripId, towards, arrives } = departure.run;
    if (!arrives && towards && isPlace(towards)) return true;
    const route = `${tripId}\n${towards}`;
    if (!verdicts.has(route) && verdicts.size < MOST_LOOKUPS) verdicts.set(route, lookUp(departure));
    return verdicts.get(route);
  };
}
