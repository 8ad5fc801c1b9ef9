import { isTrain, type Mode } from "../../../model/mode.ts";

type Table = Partial<Record<Mode, string[]>>;

const PT_MODES: Table = {
  rail: ["rail"],
  metro: ["metro", "underground"],
  tram: ["tram"],
  bus: ["bus", "trolleyBus"],
  coach: ["coach"],
  ferry: ["water", "ferry"],
  cable: ["telecabin", "funicular", "lift"],
};

/** Submodes do not tell trains apart: the same IC has been `interregionalRail` and `highSpeedRail`. */
const TRAIN_CATEGORIES: Table = {
  high_speed: ["ICE", "TGV", "RJ", "RJX"],
  long_distance: ["IC", "ICN", "EC", "IR"],
  night: ["NJ", "EN"],
  regional: ["R", "RE", "RB", "IRE", "TER"],
  suburban: ["S", "SN"],
};

const lookUp = (table: Table, name: string): Mode | undefined =>
  (Object.keys(table) as Mode[]).find((mode) => table[mode]?.includes(name));

export function modeOf(ptMode: string, category: string): Mode {
  const mode = lookUp(PT_MODES, ptMode) ?? "other";
  return mode === "rail" ? (lookUp(TRAIN_CATEGORIES, category) ?? mode) : mode;
}

export const ptModesOf = (modes: readonly Mode[]): string[] => [
  ...new Set(modes.flatMap((mode) => PT_MODES[isTrain(mode) ? "rail" : mode] ?? [])),
];
