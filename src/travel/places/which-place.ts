import { idText, plainText, quoted } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import type { Place } from "../../model/place.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Source } from "../../ports/source.ts";
import { takeTurn } from "../sources/turn.ts";
import { AmbiguousPlaceError } from "./place-errors.ts";

const MAX_LINES = 5;

export interface Tie {
  text: string;
  places: Place[];
  /** Of a journey. The same name may be asked about for both. */
  end?: "start" | "destination";
}

/** Lets the traveller choose among places that a name fits equally well. Without their choice, it is an error. */
export async function whichPlace(
  { text, places, end }: Tie,
  sources: readonly Source[],
  context: UserContext,
): Promise<Place> {
  const error = new AmbiguousPlaceError(text, places);
  if (!context.elicit) throw error;
  const { candidates } = error;
  const options = await labels(candidates, sources, context);
  const message = `Which ${quoted(text)} do you mean${end ? ` as your ${end}` : ""}?`;
  const answer = context.elicit({ kind: "choice", label: "Place", message, options });
  const chosen = candidates.find((_, at) => options[at] === answer);
  if (!chosen) throw error;
  return chosen;
}

/** Each with as much as it takes to tell it from the others: its region, then its lines, then its id. */
async function labels(places: readonly Place[], sources: readonly Source[], context: UserContext): Promise<string[]> {
  const withRegion = places.map(({ name, region }) => plainText(region ? `${name} (${region})` : name));
  const withLines = await Promise.all(
    places.map(async (place, at) => {
      const lines = isRepeated(withRegion, at) ? await linesAt(place, sources, context) : [];
      return lines.length > 0 ? `${withRegion[at]}, served by ${lines.join(", ")}` : `${withRegion[at]}`;
    }),
  );
  return places.map(({ id }, at) => withLines[at] + (isRepeated(withLines, at) ? ` [${idText(id)}]` : ""));
}

const isRepeated = (labels: string[], at: number): boolean =>
  labels.some((label, other) => other !== at && label === labels[at]);

async function linesAt(place: Place, sources: readonly Source[], context: UserContext): Promise<string[]> {
  const query = { text: place.name, near: place.position, limit: 10, withLines: true };
  for (const source of sources) {
    if (!(await source.owns(place))) continue;
    const answer = await takeTurn(source, context, "half", (turn) => source.findPlaces(query, turn));
    const same = answer instanceof PerronError ? undefined : answer.value.find((found) => found.place.id === place.id);
    return [...new Set(same?.place.lines?.map(({ line }) => plainText(line, 30)))].slice(0, MAX_LINES);
  }
  return [];
}
