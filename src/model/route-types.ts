import { isTrain, type Mode } from "./mode.ts";
import { modeOfName } from "./train-categories.ts";

/* A vehicle's mode by its GTFS route type and its names, whether a feed gives them or a service passes them on. */

/** Basic and extended route types, as inclusive ranges. The first that fits holds. */
const ROUTE_TYPES: [from: number, to: number, mode: Mode][] = [
  [0, 0, "tram"],
  [1, 1, "metro"],
  [2, 2, "rail"],
  [3, 3, "bus"],
  [4, 4, "ferry"],
  [5, 5, "tram"],
  [6, 7, "cable"],
  [11, 11, "bus"],
  [12, 12, "metro"],
  [101, 101, "high_speed"],
  [102, 103, "long_distance"],
  [105, 105, "night"],
  [106, 106, "regional"],
  [109, 109, "suburban"],
  [100, 199, "rail"],
  [200, 299, "coach"],
  [300, 399, "suburban"],
  [400, 699, "metro"],
  [700, 899, "bus"],
  [900, 999, "tram"],
  [1000, 1099, "ferry"],
  [1200, 1299, "ferry"],
  [1300, 1499, "cable"],
];

/** What a category may correct, besides a train of unknown kind. Whether an S line is regional, the feed knows best. */
const CORRECTS: Partial<Record<Mode, Mode[]>> = {
  night: ["high_speed", "long_distance", "regional", "suburban"],
  high_speed: ["long_distance", "regional", "suburban"],
  long_distance: ["regional", "suburban"],
  regional: ["high_speed", "long_distance"],
  suburban: ["high_speed", "long_distance"],
};

export const modeOfType = (type: number): Mode =>
  ROUTE_TYPES.find(([from, to]) => type >= from && type <= to)?.[2] ?? "other";

/** Of the names, the first that tells a category counts. */
export function tripMode(typeMode: Mode, ...names: string[]): Mode {
  if (!isTrain(typeMode)) return typeMode;
  const named = names.map(modeOfName).find(Boolean);
  return named && (typeMode === "rail" || CORRECTS[named]?.includes(typeMode)) ? named : typeMode;
}
