import { unescapeId } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import { mayBeTown, wordsOf } from "../../model/names/words.ts";
import { namedPlace } from "../../model/notices/values.ts";
import type { Place, Position } from "../../model/place.ts";
import type { RequestContext, UserContext } from "../../ports/context.ts";
import { savedPlace } from "../context/saved-places.ts";
import type { Ports } from "../ports.ts";
import { failureNotes, isLocal, takeTurn, throwIfUnanswered } from "../sources/turn.ts";
import { breakTie, type Candidate, contenders, firstListed } from "./choose-place.ts";
import { identify, looksLikeId } from "./identify.ts";
import { type Finding, type NameSearch, searchLocally, searchServices, tellingWords } from "./name-search.ts";

const CANDIDATES = 30;
const SUGGESTIONS = 3;

export interface Reading {
  text: string;
  /** The places that a name fits equally well. */
  tied: Candidate[];
  /** The one that is meant, unless it is a real tie. */
  place: Place | undefined;
}

/** What the words mean, if that is plain without sending a name to anyone. */
export async function readLocally(typed: string, ports: Ports, context: UserContext): Promise<Reading | undefined> {
  const text = typed.trim();
  const known = await readKnown(text, ports, context);
  if (known) return known;
  const { best, findings, settled } = await searchLocally({ text, limit: CANDIDATES }, ports, context);
  // Between the gazetteer's town and a part of a name in a feed, the other end decides.
  const hasRival = findings.some((finding) => finding !== best && finding.tied.length > 0);
  return settled && best && !hasRival ? readingOf(text, best) : undefined;
}

export async function read(typed: string, ports: Ports, context: UserContext, near?: Position): Promise<Reading> {
  const text = typed.trim();
  const known = await readKnown(text, ports, context);
  if (known) return known;
  const query = { text, near, limit: CANDIDATES };
  const local = await searchLocally(query, ports, context);
  const search = local.settled ? local : await searchServices(query, local, ports, context);
  const { best, findings, setbacks } = search;
  if (best) {
    const isService = best.source && !isLocal(best.source);
    context.cite?.({ credits: isService ? best.credits : [], notes: failureNotes(setbacks) });
    return readingOf(text, best, near);
  }
  const { sellerPlaces } = context;
  const sold = looksLikeId(text) ? undefined : await sellerPlaces?.byName(text, context);
  const tied = contenders(text, sold?.places.map((place) => ({ place })) ?? []);
  if (tied.length > 0) return { text, tied, place: breakTie(tied, near) };
  if (sold?.failure) throw sold.failure;

  throwIfUnanswered(setbacks, findings.length > 0 || sellerPlaces !== undefined);
  const searched = findings.flatMap(({ credits, source }) =>
    credits.length || !source ? credits.map(({ name }) => name) : source.name,
  );
  const similar = [...(await similarPlaces(text, search, context)), ...(sold?.places ?? [])].slice(0, SUGGESTIONS);
  // Such as that a feed could not be read, which may be the one that has the place.
  const caveats = findings.flatMap(({ source, notes = [] }) => (source && isLocal(source) ? notes : []));
  const names = [...new Set(searched), ...(sellerPlaces?.names ?? [])];
  throw new PerronError(
    "PLACE_NOT_FOUND",
    { code: "place_not_found", text, searched: names, similar: similar.map(namedPlace) },
    { notes: caveats },
  );
}

async function readKnown(text: string, ports: Ports, context: UserContext): Promise<Reading | undefined> {
  const place =
    (await savedPlace(text, ports, context)) ??
    (await context.sellerPlaces?.byId(unescapeId(text))) ??
    (await identify(text, ports, context))?.place;
  return place && { text, tied: [], place };
}

function readingOf(text: string, { tied, source }: Finding, near?: Position): Reading {
  // No order can say which town's "Hauptbahnhof" is meant.
  const goesByOrder = !(source && isLocal(source)) && tellingWords(text) > 0 && tied.every((one) => !one.importance);
  return { text, tied, place: goesByOrder ? firstListed(tied, near) : breakTie(tied, near) };
}

/** The loose matches, or else what the feeds have for the name without its first or its last word. */
async function similarPlaces(text: string, { findings }: NameSearch, context: RequestContext): Promise<Place[]> {
  const loose = findings.flatMap(({ value }) => value.map(({ place }) => place));
  const source = findings[0]?.source;
  const words = wordsOf(text).filter((word) => !word.noise);
  if (loose.length || !source || !isLocal(source) || looksLikeId(text)) return loose.slice(0, SUGGESTIONS);
  for (const fewer of [words.slice(1), words.slice(0, -1)].filter((some) => some.some(mayBeTown))) {
    const query = { text: fewer.map(({ key }) => key).join(" "), limit: SUGGESTIONS };
    const answer = await takeTurn(source, context, "half", (turn) => source.findPlaces(query, turn));
    if (!(answer instanceof PerronError) && answer.value.length) return answer.value.map(({ place }) => place);
  }
  return [];
}
