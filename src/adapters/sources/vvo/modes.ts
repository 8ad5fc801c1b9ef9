import { type Mode, modesPassing, TRAIN_MODES } from "../../../model/mode.ts";

/** The service's means of transport in requests, and what each may turn out to be. */
const REQUESTED: Record<string, readonly Mode[]> = {
  Tram: ["tram"],
  CityBus: ["bus"],
  IntercityBus: ["bus"],
  SuburbanRailway: ["suburban"],
  Train: [...TRAIN_MODES, "rail"],
  Cableway: ["cable"],
  Ferry: ["ferry"],
  HailedSharedTaxi: ["other"],
};

const REPLIED: [RegExp, Mode][] = [
  [/^Tram$/, "tram"],
  [/Bus/, "bus"],
  [/^(?:SuburbanRailway|RapidTransit)$/, "suburban"],
  [/^(?:Cableway|Cablecar|OverheadRailway)$/, "cable"],
  [/^Ferry$/, "ferry"],
];

/** The service calls every train `Train`; only its line tells the kind. */
const TRAINS: [RegExp, Mode][] = [
  [/^ICE(?![a-z])/i, "high_speed"],
  [/^(?:IC|EC|RJX?|FLX)(?![a-z])/i, "long_distance"],
  [/^(?:NJ|EN|ES)(?![a-z])/i, "night"],
  [/^(?:RE|RB|TLX?)(?![a-z])/i, "regional"],
  [/^S ?\d/, "suburban"],
];

export function modeOf(mot: string, line: string): Mode {
  if (mot === "Train") return TRAINS.find(([pattern]) => pattern.test(line))?.[1] ?? "rail";
  return REPLIED.find(([pattern]) => pattern.test(mot))?.[1] ?? "other";
}

export function motsFor(modes: readonly Mode[] | undefined): string[] {
  const passing = modesPassing(modes);
  return Object.entries(REQUESTED).flatMap(([mot, kinds]) => (kinds.some((kind) => passing.includes(kind)) ? mot : []));
}

/** These come only if someone has phoned. */
export const onRequestFor = (mot: string): "phone" | undefined =>
  ["HailedSharedTaxi", "BusOnRequest", "DemandBus"].includes(mot) ? "phone" : undefined;
