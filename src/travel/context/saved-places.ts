import { PerronError } from "../../model/errors.ts";
import type { Place } from "../../model/place.ts";
import type { ContextPlace } from "../../model/saved-context.ts";
import type { UserContext } from "../../ports/context.ts";

/** Only whole phrases: "Home Park" and "Works Lane" are stops. */
const PHRASES: [ContextPlace, RegExp][] = [
  ["home", /^(?:(?:at |my |our |back )?home|my (?:house|place)|(?:zu ?|nach )hause|(?:à la )maison|chez moi)$/],
  ["work", /^(?:(?:at |my )?work(?:place)?|(?:my|the) office|(?:meine |zur )?arbeit|(?:au|mon) travail)$/],
  ["here", /^(?:(?:right |near )?here|(?:near )?me|(?:my |my current |current )(?:location|position)|hier|ici)$/],
  ["origin", /^(?:my )?origin$/],
  ["destination", /^(?:my )?destination$/],
];

/** The saved place that these words stand for, if they stand for one. */
export function savedName(words: string): ContextPlace | undefined {
  const phrase = words
    .normalize()
    .toLowerCase()
    .replace(/[\s_"'`“”„‘’.!?]+/g, " ")
    .trim();
  return PHRASES.find(([, pattern]) => pattern.test(phrase))?.[0];
}

/** Undefined for words that name no saved place. One that is not set is an error, never a stop with a similar name. */
export async function savedPlace(words: string, { saved }: UserContext): Promise<Place | undefined> {
  const name = savedName(words);
  if (!name) return undefined;
  const place = await saved?.(name);
  if (place) return place;
  const fault = name === "here" ? "is not saved, or was saved more than an hour ago" : "is not saved";
  const advice = saved
    ? "Ask the traveller where it is, then pass that place or save it with set_context."
    : "Nothing is remembered on this connection, so pass the place's name or id.";
  throw new PerronError("PLACE_NOT_FOUND", `The place \`${name}\` ${fault}. ${advice}`);
}
