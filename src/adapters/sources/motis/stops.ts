import * as z from "zod/v4";
import { PerronError } from "../../../model/errors.ts";
import { type LineAtStop, metresBetween, type Place, type Position, stationOf } from "../../../model/place.ts";
import { type Api, type Found, get, Id, pointParameter, RouteType, readRows, Text } from "./api.ts";
import { Location, toPlace } from "./location.ts";
import { modeOf } from "./modes.ts";

const METRES_PER_DEGREE = 111_000;
/** The search widens step by step, since a wide box in a city holds thousands of stops. */
const RADII_METRES = [600, 3000, 15_000];
const USUAL_RADIUS_METRES = 3000;
/** Stops of one name this close together are the platforms of one station, or its copies in other feeds. */
const SAME_STATION_METRES = 300;

const Stop = Location.extend({ stopId: Id });
const StopReply = z.object({ place: Stop, routes: z.array(z.unknown()) });
const Route = z.object({ routeShortName: Text, routeLongName: Text, mode: z.string(), routeType: RouteType });

export function stopWithId(stopId: string, api: Api): Promise<{ place: Place; lines: LineAtStop[] } | undefined> {
  return get(api, "stop", { stopId }, (body) => {
    const { place, routes } = StopReply.parse(body);
    const lines = routes.flatMap((raw) => {
      const route = Route.safeParse(raw).data;
      const line = route?.routeShortName ?? route?.routeLongName;
      return route && line ? [{ line, mode: modeOf(route, line) }] : [];
    });
    return {
      place: toPlace({ ...place, stopId }),
      lines: [...new Map(lines.map((line) => [`${line.mode} ${line.line}`, line])).values()],
    };
  });
}

export const metresTo = ({ position }: Place, centre: Position): number =>
  position ? metresBetween(position, centre) : Infinity;

async function stopsAround(centre: Position, metres: number, api: Api): Promise<Found<Place[]>> {
  const north = metres / METRES_PER_DEGREE;
  const east = north / Math.cos((centre.lat * Math.PI) / 180);
  const corner = (sign: number) =>
    pointParameter({
      lat: Math.max(-90, Math.min(90, centre.lat + sign * north)),
      lon: Math.max(-180, Math.min(180, centre.lon + sign * east)),
    });
  const found = await get(api, "mapStops", { min: corner(-1), max: corner(1), grouped: true }, (body) =>
    readRows(body, (row) => toPlace(Stop.parse(row))),
  );
  return found ?? { value: [], notes: [] };
}

/** Nearest first, one for each station. */
export async function nearestStops(
  centre: Position,
  { limit, radiusMetres = USUAL_RADIUS_METRES }: { limit: number; radiusMetres?: number },
  api: Api,
): Promise<Found<Place[]>> {
  let found: Found<Place[]> = { value: [], notes: [] };
  for (const radius of [...RADII_METRES.filter((step) => step < radiusMetres), radiusMetres]) {
    const { value, notes } = await stopsAround(centre, radius, api);
    const inOrder = value
      .map((stop) => ({ stop, metres: metresTo(stop, centre) }))
      .filter(({ metres }) => metres <= radius)
      .sort((a, b) => a.metres - b.metres);
    found = { value: [], notes };
    for (const { stop } of inOrder) {
      if (!found.value.some((kept) => isSameStation(kept, stop))) found.value.push(stop);
      if (found.value.length >= limit) return found;
    }
  }
  return found;
}

const isSameStation = (a: Place, b: Place): boolean =>
  stationOf(a) === stationOf(b) ||
  (a.name === b.name && b.position !== undefined && metresTo(a, b.position) <= SAME_STATION_METRES);

/** For a place that is not one of MOTIS's stops. Throws if it has none around there. */
export async function nearestStop(place: Place, api: Api): Promise<Place> {
  const [stop] = (await nearestStops(positionOf(place, api), { limit: 1 }, api)).value;
  if (stop) return stop;
  throw new PerronError("NOT_COVERED", {
    code: "no_stop_near",
    source: api.name,
    place: place.name,
    km: USUAL_RADIUS_METRES / 1000,
  });
}

export function positionOf(place: Place, api: Api): Position {
  const position = place.position ?? place.stations?.[0]?.position;
  if (position) return position;
  throw unknownStop([place], api);
}

/** Stop ids come from the feeds, and change with them. */
export function unknownStop(places: Place[], api: Api): PerronError {
  return new PerronError("NOT_COVERED", {
    code: "place_unknown_to",
    source: api.name,
    places: places.map(({ name }) => name),
  });
}
