import type { GridMetres } from "../../../model/gauss-krueger.ts";
import type { Position } from "../../../model/place.ts";
import { inArea } from "./area.ts";

/** Translates between degrees and the service's Gauss-Krüger metres. */
export interface Grid {
  /** Undefined for 0/0, which stands for unknown. */
  positionOf(east?: number | null, north?: number | null): Position | undefined;
  metresOf(position: Position): GridMetres;
  zoneOf(position: Position | undefined): string;
}

let loading: Promise<Grid> | undefined;

export function loadGrid(): Promise<Grid> {
  loading ??= makeGrid();
  return loading;
}

async function makeGrid(): Promise<Grid> {
  const [{ fromGrid, toGrid }, { default: zoneAt }] = await Promise.all([
    import("../../../model/gauss-krueger.ts"),
    import("@photostructure/tz-lookup"),
  ]);
  return {
    positionOf: (east, north) => (east && north ? fromGrid({ east, north }) : undefined),
    metresOf: toGrid,
    // The look-up is coarse along the Czech border, which the outline follows more closely.
    zoneOf: (position) => (!position || inArea(position) ? "Europe/Berlin" : zoneAt(position.lat, position.lon)),
  };
}
