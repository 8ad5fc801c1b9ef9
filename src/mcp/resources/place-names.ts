import { escapeId, plainText } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Travel } from "../../travel/travel.ts";

const SAVED_PLACES = ["home", "work", "here"] as const;
const MAX_PLACES = 10;
const MAX_LENGTH = 200;

/** What may be meant by the start of a place's name: the caller's saved places first. */
export async function placeNames(typed: string, travel: Travel, context: UserContext): Promise<string[]> {
  const query = typed.trim();
  const { saved: places } = await travel.savedContext(context);
  const saved = SAVED_PLACES.filter((name) => places[name] && name.startsWith(query.toLowerCase()));
  return [...new Set([...saved, ...(query ? await found(query, travel, context) : [])])];
}

async function found(query: string, travel: Travel, context: UserContext): Promise<string[]> {
  try {
    const { places } = await travel.findPlaces({ query, limit: MAX_PLACES }, context);
    // A name that two places share would be ambiguous when it comes back.
    return places.map((place) => {
      const shared = places.some(({ id, name, kind }) => id !== place.id && name === place.name && kind === place.kind);
      return shared ? escapeId(place.id) : plainText(place.name, MAX_LENGTH);
    });
  } catch (error) {
    // Half a word is no mistake of the user's.
    if (error instanceof PerronError) return [];
    throw error;
  }
}
