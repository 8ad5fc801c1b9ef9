import { escapeId, quoted } from "../../../lib/text.ts";
import { PerronError } from "../../../model/errors.ts";
import type { UserContext } from "../../../ports/context.ts";
import { provenance } from "../../../ports/reply.ts";
import type { LocateReply } from "../../../travel/places/resolve-place.ts";
import type { Travel } from "../../../travel/travel.ts";

/** The stop that the words name, a town's main station, or else the stop nearest to the place. */
export async function findStop(
  { words, withLines }: { words: string; withLines: boolean },
  travel: Travel,
  context: UserContext,
): Promise<LocateReply> {
  const located = await travel.locate({ words }, context);
  const meant = located.place;
  const { id, kind } = meant.stations?.[0] ?? meant;
  const question = kind === "stop" ? { query: escapeId(id) } : { near: escapeId(id) };
  // Without the user, whose saved location has had its say and would only add a note.
  const anyone = { ...context, user: undefined };
  const found = await travel.findPlaces({ ...question, kind: "stop", limit: 1, withLines }, anyone);
  const [place] = found.places;
  if (!place)
    throw new PerronError("PLACE_NOT_FOUND", `No stop is known near ${quoted(meant.name)}. Try another name.`);
  const notes = meant.kind === "stop" ? [] : [`${quoted(meant.name)} is no stop, so this is one that serves it.`];
  return { ...located, place, ...provenance([located, found, { credits: [], notes }]) };
}
