import * as z from "zod/v4";
import { type LineAtStop, metresBetween, type Place, type Position } from "../../../model/place.ts";
import { DAY } from "../../../model/time.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { PlaceMatch, PlaceQuery } from "../../../ports/source.ts";
import { rowsOf } from "../../http/lenient.ts";
import { type Api, answer, ask, unlessFailed, unreadableNote } from "./api.ts";
import { inArea } from "./area.ts";
import { Id, Rows, Text } from "./fields.ts";
import { modeOf } from "./modes.ts";
import { findPoints, type Points, pointsAround } from "./points.ts";
import { nameWithTown, ownId } from "./stops.ts";

/** Each costs a request. */
const MOST_STOPS_WITH_LINES = 5;
/** Needs no prefix: no European railway's UIC number begins with 33. */
const STOP_NUMBER = /^33\d{6}$/;

export async function placeById(api: Api, id: string): Promise<Place | undefined> {
  const { data: query } = Id.safeParse(STOP_NUMBER.test(id) ? id : ownId(id));
  if (!query) return undefined;
  const { rows } = await findPoints(api, { query, stopsOnly: true });
  // A national id, such as de:14612:28, comes back as the service's own.
  if (/^de:\d+:\d+$/.test(query) && rows.length === 1) return rows[0]?.place;
  return rows.find((point) => point.id === query)?.place;
}

export async function findPlaces(api: Api, query: PlaceQuery): Promise<Answer<PlaceMatch[]>> {
  const { text, near, kind, radiusMetres = Infinity } = query;
  const { rows, unreadable } = await search(api, query);
  const wantedKind = kind ?? (text ? undefined : "stop");
  const distance = (place: Place) => (near && place.position ? metresBetween(near, place.position) : 0);
  const found = rows
    .flatMap((point) => point.place ?? [])
    .filter((place) => inArea(place.position) && distance(place) <= radiusMetres)
    .filter((place) => !wantedKind || place.kind === wantedKind);
  if (!text) found.sort((a, b) => distance(a) - distance(b));
  const closest = found.slice(0, query.limit);
  const places = query.withLines ? await withLines(api, closest) : closest;
  const lacksLines = query.withLines && places.some((place) => place.kind === "stop" && !place.lines);
  return answer(
    places.map((place) => ({ place, aliases: [nameWithTown(place)] })),
    unreadableNote(unreadable),
    lacksLines && { code: "lines_incomplete", source: "VVO" },
  );
}

export async function nearestStop(api: Api, near: Position): Promise<Place | undefined> {
  return (await findPlaces(api, { near, kind: "stop", limit: 1 })).value[0]?.place;
}

async function search(api: Api, { text, near, kind }: PlaceQuery): Promise<Points> {
  const nothing = { rows: [], unreadable: 0 };
  if (kind === "city") return nothing;
  if (text) return findPoints(api, { query: text, stopsOnly: kind === "stop", regionalOnly: true });
  return near && inArea(near) ? pointsAround(api, near) : nothing;
}

function withLines(api: Api, places: Place[]): Promise<Place[]> {
  const chosen = places.filter((place) => place.kind === "stop").slice(0, MOST_STOPS_WITH_LINES);
  return Promise.all(
    places.map(async (place) =>
      chosen.includes(place) ? { ...place, lines: await unlessFailed(linesAt(api, place)) } : place,
    ),
  );
}

const Reply = z.object({ Lines: Rows });
const Line = z.object({ Name: Text, Mot: z.string(), Directions: z.array(z.object({ Name: Text })).nullish() });

function directionsOf(row: unknown): LineAtStop[] {
  const { Name, Mot, Directions } = Line.parse(row);
  const line = { line: Name, mode: modeOf(Mot, Name) };
  return Directions?.length ? Directions.map((direction) => ({ ...line, towards: direction.Name })) : [line];
}

const linesAt = (api: Api, stop: Place): Promise<LineAtStop[] | undefined> =>
  ask(api, {
    path: "/stt/lines",
    body: { stopid: ownId(stop.id) },
    cacheMs: DAY,
    read: (reply) => rowsOf(Reply.parse(reply).Lines, directionsOf).rows.flat(),
  });
