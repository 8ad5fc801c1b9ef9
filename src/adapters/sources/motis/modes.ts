import { isTrain, type Mode, modesPassing } from "../../../model/mode.ts";
import { modeOfType, tripMode } from "../../../model/route-types.ts";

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

const modeOfClass = (name: string): Mode => UNDERSTOOD.get(name) ?? "other";

interface Classed {
  mode: string;
  routeType?: number;
}

/** As for a feed. MOTIS calls any train regional that it knows no better, an Intercity too. */
export function modeOf({ mode, routeType }: Classed, ...names: (string | undefined)[]): Mode {
  const stated = modeOfClass(mode);
  const typed = stated === "regional" && routeType !== undefined ? modeOfType(routeType) : stated;
  return tripMode(isTrain(typed) ? typed : stated, ...names.map((name) => name ?? ""));
}

/** MOTIS's own classes for these modes. */
export function modesParameter(filter: readonly Mode[] | undefined): string {
  const passing = modesPassing(filter);
  return Object.keys(ASKED)
    .filter((name) => passing.includes(modeOfClass(name)))
    .join(",");
}

/** With the classes under which MOTIS may have filed such trains. What it then gives has to be sifted. */
export function widerModesParameter(filter: readonly Mode[] | undefined): string {
  const passing = modesPassing(filter);
  const mayHold: Mode[] = passing.some(isTrain) ? ["regional"] : [];
  if (passing.includes("high_speed") || passing.includes("night")) mayHold.push("long_distance");
  return modesParameter(filter?.length ? [...filter, ...mayHold] : filter);
}

/** Whether the filter wants some kinds of train and not others. */
export function tellsTrainsApart(filter: readonly Mode[] | undefined): boolean {
  const trains = modesPassing(filter).filter(isTrain).length;
  return trains > 0 && trains < modesPassing(["rail"]).length;
}
