import { type Outline, type Position, within } from "../../../model/place.ts";
import { MINUTE } from "../../../model/time.ts";
import type { Credit } from "../../../ports/reply.ts";
import type { ServiceSpec } from "../../http/http.ts";

export const TRANSITOUS_URL = "https://api.transitous.org";

/** What differs between one MOTIS server and another. */
export interface Instance {
  service: ServiceSpec;
  credit: Credit;
  /** In words. */
  coverage: string;
  covers(position: Position | undefined): boolean;
}

/** From Iceland and the Azores to the Urals, with the Canaries, Malta and Cyprus but not the African coast. */
const EUROPE: Outline = [
  [72, -26],
  [36, -32],
  [27, -19],
  [27.5, -13.6],
  [35.95, -7],
  [35.95, -2],
  [38, 8],
  [37.6, 11.5],
  [35, 12],
  [34, 35],
  [41, 50],
  [52, 61],
  [72, 61],
];

const perMinute = (requests: number) => [{ requests, perMs: MINUTE }];

const TRANSITOUS: Instance = {
  service: {
    name: "Transitous",
    url: TRANSITOUS_URL,
    budgets: { plan: perMinute(20), lookup: perMinute(1000), default: perMinute(100) },
    whenRefused: "See https://transitous.org/api/ for its terms, or set PERRON_MOTIS_URL to a MOTIS of your own.",
  },
  credit: {
    name: "Transitous",
    attribution: "Transitous, https://transitous.org/sources/; © OpenStreetMap contributors",
  },
  coverage: "Europe",
  covers: (position) => within(position, EUROPE),
};

/** Transitous keeps its limits and its credit when an operator names it explicitly. */
export function instanceAt(url = TRANSITOUS_URL): Instance {
  if (new URL(url).hostname === new URL(TRANSITOUS_URL).hostname) return TRANSITOUS;
  return {
    service: { name: "MOTIS", url, whenRefused: "Check PERRON_MOTIS_URL." },
    credit: { name: "MOTIS", attribution: "MOTIS; © OpenStreetMap contributors" },
    coverage: "Whatever its operator has loaded",
    covers: () => true,
  };
}
