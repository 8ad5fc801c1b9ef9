import type { Mode } from "../../model/mode.ts";

/** For the traveller and the model alike. */
export const VEHICLES: Record<Mode, string> = {
  high_speed: "high-speed trains",
  long_distance: "long-distance trains",
  night: "night trains",
  regional: "regional trains",
  suburban: "suburban trains",
  rail: "trains",
  metro: "metros",
  tram: "trams",
  bus: "buses",
  coach: "coaches",
  ferry: "ferries",
  cable: "cableways",
  other: "other services",
};
