import { unescapeId } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import { MAX_NAME_LENGTH } from "../../model/names.ts";
import type { Place } from "../../model/place.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { Source } from "../../ports/source.ts";
import type { Ports } from "../ports.ts";
import { isLocal, type Setback, takeTurn, throwIfUnanswered } from "../sources/turn.ts";
import { placeAt, readCoordinates } from "./coordinates.ts";

export const STATION_CODE = /^[A-Z]{5}$/;
const UIC = /^\d{7,8}$/;

export const looksLikeId = (text: string): boolean => /^[^\s:]+:\S/.test(text) || UIC.test(text);

export const isFromGazetteer = ({ id }: Pick<Place, "id">): boolean => id.startsWith("station:");

/** The place that coordinates, an id or a UIC number stand for, and its source if it has one. Undefined for a name. */
export async function identify(
  text: string,
  { sources, gazetteer }: Ports,
  context: RequestContext,
): Promise<{ place: Place; source?: Source } | undefined> {
  if (!text || text.length > MAX_NAME_LENGTH) {
    const fault = text ? `is longer than ${MAX_NAME_LENGTH} characters` : "is empty";
    throw new PerronError("INVALID_INPUT", `A place ${fault}. Give a name, an id or lat,lon.`);
  }
  const position = readCoordinates(text);
  if (position) return { place: await placeAt(position) };
  if (!looksLikeId(text)) return undefined;

  const setbacks: Setback[] = [];
  const firstOf = async (some: Source[]) => {
    for (const source of some) {
      const share = source === sources.at(-1) ? "all" : "half";
      const place = await takeTurn(source, context, share, (turn) => source.place(unescapeId(text), turn));
      if (place instanceof PerronError) setbacks.push({ source: source.name, error: place });
      else if (place) return { place, source };
    }
    return undefined;
  };
  const listed = async () => {
    const place = await (UIC.test(text)
      ? gazetteer.byCode(text)
      : isFromGazetteer({ id: text }) && gazetteer.byId(text));
    return place ? { place } : undefined;
  };
  const found =
    (await firstOf(sources.filter(isLocal))) ??
    (await listed()) ??
    (await firstOf(sources.filter((source) => !isLocal(source))));
  if (!found) throwIfUnanswered(setbacks, true);
  return found;
}
