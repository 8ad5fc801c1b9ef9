import { idText, quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import type { Place } from "../../model/place.ts";

const MAX_CANDIDATES = 8;

function describe({ id, name, region }: Place): string {
  return `${quoted(name)}${region ? ` in ${quoted(region)}` : ""} (id ${idText(id)})`;
}

export const listPlaces = (places: readonly Place[], most: number): string =>
  places.slice(0, most).map(describe).join(", ") + (places.length > most ? " and more" : "");

/** Carries its candidates, so that a client that can ask the user may offer them. */
export class AmbiguousPlaceError extends PerronError {
  readonly candidates: readonly Place[];

  constructor(text: string, places: readonly Place[]) {
    super(
      "AMBIGUOUS_PLACE",
      `${quoted(text)} could be ${listPlaces(places, MAX_CANDIDATES)}. Ask which one is meant, then pass its id.`,
    );
    this.candidates = places.slice(0, MAX_CANDIDATES);
  }
}

export function placeNotFound(
  text: string,
  searched: readonly string[],
  similar: readonly Place[],
  caveats: readonly string[] = [],
): PerronError {
  const where = searched.length ? ` in the data of ${searched.map((name) => quoted(name)).join(", ")}` : "";
  const nearest = similar.length ? ` The nearest names are ${similar.map(describe).join(", ")}.` : "";
  return new PerronError(
    "PLACE_NOT_FOUND",
    `No place matches ${quoted(text)}${where}; its area may not be covered.${nearest} ` +
      ["Check the spelling, search with find_places, or give lat,lon.", ...caveats].join(" "),
  );
}
