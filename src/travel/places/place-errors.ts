import { PerronError } from "../../model/errors.ts";
import { namedPlace, someOf } from "../../model/notices/values.ts";
import type { Place } from "../../model/place.ts";

const MAX_CANDIDATES = 8;

/** Carries its candidates, so that a client that can ask the user may offer them. */
export class AmbiguousPlaceError extends PerronError {
  readonly candidates: readonly Place[];

  constructor(text: string, places: readonly Place[]) {
    super("AMBIGUOUS_PLACE", {
      code: "place_ambiguous",
      text,
      candidates: someOf(places.map(namedPlace), MAX_CANDIDATES),
    });
    this.candidates = places.slice(0, MAX_CANDIDATES);
  }
}
