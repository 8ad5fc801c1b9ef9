import type { Position } from "./place.ts";

/** The corners of an area, in order. */
export type Outline = readonly (readonly [lat: number, lon: number])[];

export function within(position: Position | undefined, outline: Outline): boolean {
  if (!position) return false;
  const { lat, lon } = position;
  // A line from the position due east crosses the outline an odd number of times if it starts inside.
  const crossings = outline.filter(([fromLat, fromLon], index) => {
    const [toLat, toLon] = outline[(index + 1) % outline.length] ?? [fromLat, fromLon];
    return fromLat > lat !== toLat > lat && lon < fromLon + ((lat - fromLat) / (toLat - fromLat)) * (toLon - fromLon);
  });
  return crossings.length % 2 === 1;
}
