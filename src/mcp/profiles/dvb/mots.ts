import type { Mode } from "../../../model/mode.ts";

/** The kinds of vehicle that `mot` takes, and the modes that each lets through. */
export const MODES_OF = {
  Tram: ["tram"],
  Bus: ["bus", "coach"],
  Ferry: ["ferry"],
  Train: ["rail"],
  SuburbanRailway: ["suburban"],
  Metro: ["metro"],
  Cableway: ["cable"],
} satisfies Record<string, Mode[]>;

export const MOTS = Object.keys(MODES_OF) as (keyof typeof MODES_OF)[];

export const MOT_OF: Record<Mode, keyof typeof MODES_OF | "Other"> = {
  high_speed: "Train",
  long_distance: "Train",
  night: "Train",
  regional: "Train",
  rail: "Train",
  suburban: "SuburbanRailway",
  metro: "Metro",
  tram: "Tram",
  bus: "Bus",
  coach: "Bus",
  ferry: "Ferry",
  cable: "Cableway",
  other: "Other",
};
