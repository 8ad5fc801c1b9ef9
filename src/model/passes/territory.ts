import { PASSES, type Pass } from "../pass.ts";
import type { Position } from "../place.ts";
import type { Known } from "../trip.ts";
import { RULES } from "./rules.ts";

/** Whether a position is in each pass's territory. Near its border that is unknown, as the map is coarse. */
export type Territory = (position: Position) => Record<Pass, Known>;

const BORDER_KM = 20;
const KM_PER_DEGREE = 111.2;
/** Answers are kept for squares of some 3 km, which makes a country's stops cheap. */
const CELLS_PER_DEGREE = 32;
/** Every territory and its border lie within this, which bounds what is kept. */
const BOUNDS = { south: 45, north: 56, west: 5, east: 18 };

const ring = (km: number, points: number) =>
  Array.from({ length: points }, (_, point) => {
    const angle = (2 * Math.PI * point) / points;
    return { north: (km * Math.cos(angle)) / KM_PER_DEGREE, east: (km * Math.sin(angle)) / KM_PER_DEGREE };
  });
const SAMPLES = [...ring(0, 1), ...ring(BORDER_KM / 2, 8), ...ring(BORDER_KM, 16)];

const byPass = (judge: (pass: Pass) => Known) =>
  Object.fromEntries(PASSES.map((pass) => [pass, judge(pass)])) as Record<Pass, Known>;
const FAR_AWAY = byPass(() => "no");
const NOWHERE = byPass(() => "unknown");

const cells = new Map<number, Record<Pass, Known>>();

/** Goes by a map of time zones, since a timetable gives all its stops the zone of its agency. */
export async function loadTerritory(): Promise<Territory> {
  const { default: zoneAt } = await import("@photostructure/tz-lookup");

  function survey(lat: number, lon: number): Record<Pass, Known> {
    const stretch = 1 / Math.cos((lat * Math.PI) / 180);
    const zones = [...new Set(SAMPLES.map(({ north, east }) => zoneAt(lat + north, lon + east * stretch)))];
    return byPass((pass) => {
      const own = zones.filter((zone) => RULES[pass].zones.includes(zone)).length;
      return own === 0 ? "no" : own === zones.length ? "yes" : "unknown";
    });
  }

  return ({ lat, lon }) => {
    if (Number.isNaN(lat + lon)) return NOWHERE;
    if (lat < BOUNDS.south || lat > BOUNDS.north || lon < BOUNDS.west || lon > BOUNDS.east) return FAR_AWAY;
    const row = Math.round(lat * CELLS_PER_DEGREE);
    const column = Math.round(lon * CELLS_PER_DEGREE);
    const key = row * 360 * CELLS_PER_DEGREE + column;
    const cell = cells.get(key) ?? survey(row / CELLS_PER_DEGREE, column / CELLS_PER_DEGREE);
    cells.set(key, cell);
    return cell;
  };
}
