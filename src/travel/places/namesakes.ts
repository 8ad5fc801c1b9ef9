import { quoted } from "../../lib/text.ts";
import type { Place, Position } from "../../model/place.ts";
import type { UserContext } from "../../ports/context.ts";
import { LOCAL_METRES, metresApart } from "./choose-place.ts";
import { listPlaces } from "./place-errors.ts";
import type { Reading } from "./read-place.ts";

const MAX_NAMED = 3;

/** Where a place won only by being the busiest of its name, the reply names those in other towns. */
export function citeNamesakes(
  reading: Reading,
  chosen: Place,
  near: (Position | undefined)[],
  context: UserContext,
): void {
  const [busiest, ...others] = reading.tied;
  const isClose = (position: Position | undefined) => metresApart(position, chosen.position) <= LOCAL_METRES;
  if (!reading.place || !busiest?.importance || busiest.place.id !== chosen.id || near.some(isClose)) return;
  const elsewhere = others.map(({ place }) => place).filter(({ position }) => !isClose(position));
  if (elsewhere.length === 0) return;
  const taken = `${quoted(reading.text)} was taken to mean ${quoted(chosen.name)}.`;
  context.cite?.({ credits: [], notes: [`${taken} It could also be ${listPlaces(elsewhere, MAX_NAMED)}.`] });
}
