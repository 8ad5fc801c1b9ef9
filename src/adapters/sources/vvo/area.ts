import type { GridMetres } from "../../../model/gauss-krueger.ts";
import { type Outline, type Position, within } from "../../../model/place.ts";

/** Dresden, the districts of Meißen and Saxon Switzerland, and western Bautzen with Hoyerswerda, to a few kilometres. */
const OUTLINE: Outline = [
  [51.44, 13.2],
  [51.46, 13.42],
  [51.39, 13.56],
  [51.38, 13.83],
  [51.4, 14.0],
  [51.52, 14.08],
  [51.55, 14.35],
  [51.48, 14.48],
  [51.36, 14.42],
  [51.22, 14.29],
  [51.15, 14.12],
  [51.09, 14.13],
  [51.05, 14.31],
  [50.99, 14.28],
  [50.97, 14.32],
  [50.92, 14.4],
  [50.885, 14.25],
  [50.85, 14.22],
  [50.8, 14.03],
  [50.78, 13.9],
  [50.73, 13.86],
  [50.72, 13.64],
  [50.81, 13.53],
  [50.95, 13.46],
  [51.02, 13.36],
  [51.04, 13.25],
  [51.13, 13.24],
  [51.2, 13.17],
  [51.32, 13.19],
];

export const inArea = (position: Position | undefined): boolean => within(position, OUTLINE);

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
