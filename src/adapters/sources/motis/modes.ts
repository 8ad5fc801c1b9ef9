import { type Mode, modesPassing } from "../../../model/mode.ts";

/** `RAIL` is never asked for, as it takes in the underground. Nor are flights and lifts in private cars. */
const ASKED: Record<string, Mode> = {
  HIGHSPEED_RAIL: "high_speed",
  LONG_DISTANCE: "long_distance",
  NIGHT_RAIL: "night",
  REGIONAL_RAIL: "regional",
  SUBURBAN: "suburban",
  SUBWAY: "metro",
  TRAM: "tram",
  BUS: "bus",
  COACH: "coach",
  FERRY: "ferry",
  FUNICULAR: "cable",
  AERIAL_LIFT: "cable",
  ODM: "other",
  OTHER: "other",
};

const UNDERSTOOD = new Map<string, Mode>([
  ...Object.entries(ASKED),
  ["RAIL", "rail"],
  // Deprecated names. METRO never meant the underground.
  ["METRO", "suburban"],
  ["REGIONAL_FAST_RAIL", "regional"],
  ["CABLE_CAR", "cable"],
  ["AREAL_LIFT", "cable"],
]);

export const modeOf = (name: string): Mode => UNDERSTOOD.get(name) ?? "other";

export function modesParameter(filter: readonly Mode[] | undefined): string {
  const passing = modesPassing(filter);
  return Object.keys(ASKED)
    .filter((name) => passing.includes(modeOf(name)))
    .join(",");
}
