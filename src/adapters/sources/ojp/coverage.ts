import { PerronError } from "../../../model/errors.ts";
import { type Outline, type Place, type Position, within } from "../../../model/place.ts";
import { stopRefOf } from "./ids.ts";

export const AREA = "Switzerland and Liechtenstein";
export const SWISS_ZONE = "Europe/Zurich";

/** Clockwise from Basel, a few kilometres beyond the border. */
const OUTLINE: Outline = [
  [47.64, 7.52],
  [47.66, 8.3],
  [47.85, 8.52],
  [47.8, 8.85],
  [47.7, 9.25],
  [47.52, 9.68],
  [47.35, 9.71],
  [47.08, 9.7],
  [46.95, 10.15],
  [47.04, 10.4],
  [46.9, 10.55],
  [46.5, 10.53],
  [46.18, 10.22],
  [46.25, 9.5],
  [45.98, 9.12],
  [45.79, 9.08],
  [45.8, 8.87],
  [46.07, 8.62],
  [46.2, 8.33],
  [45.88, 7.9],
  [45.82, 7.08],
  [46.12, 6.75],
  [46.33, 6.72],
  [46.33, 6.4],
  [46.1, 6.2],
  [46.09, 5.9],
  [46.6, 6.04],
  [47, 6.4],
  [47.35, 6.82],
  [47.55, 6.92],
  [47.53, 7.35],
];

export const isInArea = (position: Position | undefined): boolean => within(position, OUTLINE);

export const isOwn = (place: Place): boolean => stopRefOf(place.id) !== undefined;

export const outsideArea = (...places: string[]): PerronError =>
  new PerronError("NOT_COVERED", { code: "place_not_covered", source: "OJP", area: AREA, places });

/** The service also knows the stops abroad that it has told of. */
export function requireCovered(place: Place): void {
  if (!isOwn(place) && !isInArea(place.position)) throw outsideArea(place.name);
}
