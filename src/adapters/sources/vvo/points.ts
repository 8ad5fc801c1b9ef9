import * as z from "zod/v4";
import type { Place, Position } from "../../../model/place.ts";
import { DAY } from "../../../model/time.ts";
import { rowsOf } from "../../http/lenient.ts";
import { type Api, ask } from "./api.ts";
import { type Grid, loadGrid } from "./area.ts";
import { Id, Rows, Text } from "./fields.ts";
import { HOME_TOWN, stopOf } from "./stops.ts";

export interface Point {
  /** The service's own id, which a journey can start or end at. */
  id: string;
  /** Absent if it has no name, or is no stop and has no position. */
  place?: Place;
}

export interface Points {
  rows: Point[];
  unreadable: number;
}

const Reply = z.object({ PointStatus: z.string(), Points: Rows });
const Metres = z.coerce.number();
const Fields = z.tuple([z.string(), z.string(), Text, Text, Metres, Metres], z.string());

function pointOf(row: unknown, grid: Grid): Point {
  const [id, type, given, name, north, east] = Fields.parse(z.string().parse(row).split("|"));
  const position = grid.positionOf(east, north);
  const town = given || HOME_TOWN;
  if (!name) return { id };
  if (type === "") return { id, place: stopOf({ id: Id.parse(id), name, town, position }, grid) };
  if (!position) return { id };
  const kind = type === "p" ? "poi" : "address";
  const zone = grid.zoneOf(position);
  return { id, place: { id: `${position.lat},${position.lon}`, name, kind, zone, position, region: town } };
}

interface Search {
  query: string;
  stopsOnly: boolean;
  regionalOnly?: true;
  assignedstops?: true;
}

export async function findPoints(api: Api, search: Search): Promise<Points> {
  const grid = await loadGrid();
  const points = await ask(api, {
    path: "/tr/pointfinder",
    // A limit of 0 is none. Hits from elsewhere could use up any other.
    body: { ...search, limit: 0, dvb: true },
    cacheMs: DAY,
    read: (reply) => rowsOf(Reply.parse(reply).Points, (row) => pointOf(row, grid)),
  });
  return points ?? { rows: [], unreadable: 0 };
}

/** The address at a position, and then the stops around it. */
export async function pointsAround(api: Api, position: Position): Promise<Points> {
  const { east, north } = (await loadGrid()).metresOf(position);
  return findPoints(api, { query: `coord:${east}:${north}`, stopsOnly: false, assignedstops: true });
}
