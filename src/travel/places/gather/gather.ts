import { PerronError } from "../../../model/errors.ts";
import type { Place, Position } from "../../../model/place.ts";
import type { UserContext } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { PlaceMatch, PlaceQuery, Source } from "../../../ports/source.ts";
import type { Ports } from "../../ports.ts";
import { isLocal, type Setback, takeTurn } from "../../sources/turn.ts";
import { type Candidate, fitter, isTransit, NAMING_DOUBT, withCountry } from "../candidate.ts";
import { looksLikeId } from "../identify.ts";
import { type Anchor, inTheRunning, isInFeeds, LOCAL_METRES, metresTo, ranked } from "../likelihood.ts";
import { isTelling, type Phrase, phraseOf } from "../phrase.ts";
import { localData } from "./local-data.ts";
import { byStationCode, gatherLocally } from "./locally.ts";
import { asListedBy, FAMOUS, inTownsOwnWords, listedBy, reaches } from "./services.ts";
import { whomToAsk } from "./whom-to-ask.ts";

/* All that a name may mean: from the feeds and the gazetteer, and from live services while that leaves doubt. */

export interface NameQuestion extends Partial<Omit<PlaceQuery, "near">> {
  text: string;
  anchors: readonly Anchor[];
  /** Sends the name to nobody. */
  isLocalOnly?: boolean;
  /** A station that only the gazetteer has is not enough, since it knows neither its lines nor the stops around it. */
  wantsStops?: boolean;
}

export interface Gathering {
  phrase: Phrase;
  candidates: Candidate[];
  /** Nobody else need be asked. */
  isSettled: boolean;
  /** What each source that was asked has answered, loose matches too. */
  answers: (Answer<PlaceMatch[]> & { source: Source })[];
  setbacks: Setback[];
}

const ASKED_FOR = 30;
/** With nothing to say where the traveller is, a town of this size is meant before any stop of a service. */
const TOWN_FIRST = 20_000;

export async function gather(question: NameQuestion, ports: Ports, context: UserContext): Promise<Gathering> {
  const { text, anchors, isLocalOnly, wantsStops, withLines, limit = ASKED_FOR } = question;
  const local = localData(ports, context);
  const found: Gathering = { phrase: phraseOf(text), candidates: [], isSettled: false, answers: [], setbacks: [] };
  const near = anchors[0]?.place.position;

  async function ask(source: Source, query: Partial<PlaceQuery>, share: "half" | "all"): Promise<PlaceMatch[]> {
    const { kind, radiusMetres } = question;
    const all = { text, near, kind, radiusMetres, limit: ASKED_FOR, ...query };
    const answer = await takeTurn(source, context, share, (turn) => source.findPlaces(all, turn));
    if (answer instanceof PerronError) found.setbacks.push({ source: source.name, error: answer });
    else found.answers.push({ ...answer, source });
    return answer instanceof PerronError ? [] : answer.value;
  }

  const leader = () => ranked(inTheRunning(found.candidates, anchors), anchors)[0];
  const add = async (candidates: Candidate[]) => {
    const wanted = candidates.filter(({ place }) =>
      [place, ...(place.stations ?? [])].some((one) => isWanted(one, { ...question, near })),
    );
    found.candidates.push(
      ...(anchors.length > 0 ? await Promise.all(wanted.map((one) => withCountry(one, ports.gazetteer))) : wanted),
    );
    if (found.phrase.isVague) found.candidates = localFirst(found.candidates, near);
    found.isSettled = await settles(leader(), found.phrase, question, ports);
  };

  const stops = local.feeds
    ? await ask(local.feeds, { kind: undefined, withLines }, ports.sources.length > 1 ? "half" : "all")
    : [];
  await add(await gatherLocally({ phrase: found.phrase, anchors, local }, stops));
  if (found.isSettled || isLocalOnly || looksLikeId(text)) return found;

  const services = ports.sources.filter((source) => !isLocal(source));
  const about = near ?? (isFound(leader()) && !found.phrase.isVague ? leader()?.place.position : undefined);
  const { inside, outside } = await whomToAsk(services, found.phrase, { about, isAnchored: near !== undefined }, ports);
  const inTurn = [...inside, ...outside];
  for (const source of inTurn) {
    if (found.isSettled || (outside.includes(source) && isFound(leader()))) break;
    const share = source === inTurn.at(-1) && !leader() && !context.sellerPlaces ? "all" : "half";
    const take = async (matches: PlaceMatch[], phrase: Phrase) => {
      found.candidates = await Promise.all(found.candidates.map((one) => asListedBy(source, matches, one, ports)));
      await add(await listedBy(source, services.indexOf(source), matches, phrase, ports));
    };
    const matches = await ask(source, { limit, withLines, near: wantsStops ? about : near }, share);
    await take(matches, found.phrase);
    // A service may know "Venice Mestre" only as "Venezia Mestre", and Belgrade's station only as Beograd's.
    const isWanting = () => !isFound(leader()) || isBareTown(leader());
    const native = isWanting() && (await inTownsOwnWords(found.phrase, ports.gazetteer));
    if (!native || found.setbacks.some((setback) => setback.source === source.name)) continue;
    await add(await listedBy(source, services.indexOf(source), matches, native, ports));
    if (isWanting()) await take(await ask(source, { text: native.text, limit, withLines }, share), native);
  }
  // In small letters, five of them are more likely a name than a code.
  const mayBeCode = found.candidates.every(({ fit }) => fit.kind === "guess");
  if (mayBeCode) await add(await byStationCode(text.toUpperCase(), local));
  return found;
}

export const isWanted = (place: Place, { kind, near, radiusMetres }: Partial<PlaceQuery>): boolean =>
  place.kind === (kind ?? place.kind) && metresTo(near, place) <= (radiusMetres ?? Infinity);

const isBareTown = (leader?: Candidate): boolean => leader?.place.kind === "city" && !leader.place.stations?.length;

/** Where there is a "Duomo" at hand, no other town's is meant. An airport may lie far out. */
function localFirst(candidates: Candidate[], near: Position | undefined): Candidate[] {
  const isNearby = ({ place }: Candidate) => metresTo(near, place) <= LOCAL_METRES;
  const isAirport = ({ reachMetres, town }: Candidate) => reachMetres !== undefined && !town;
  return candidates.some((one) => isNearby(one) && one.fit.kind === "exact")
    ? candidates.filter((one) => isNearby(one) || isAirport(one))
    : candidates;
}

const isFound = (leader?: Candidate): boolean => leader?.fit.kind === "exact" && leader.unservedMetres === undefined;

/** Whether no service could have a likelier place, or a better stop for this one. */
async function settles(leader: Candidate | undefined, phrase: Phrase, question: NameQuestion, ports: Ports) {
  if (!leader || !isFound(leader) || !(await hasStops(leader, question, ports))) return false;
  const { place, source, size, fit } = leader;
  // "Gare de Lyon", "Beograd Centar" and an airport's terminal may be names that only a service knows.
  const mayBeName = place.kind === "poi" || phrase.words.some(({ kind }) => kind === "link");
  if (fit.isPieced && !source && mayBeName) return false;
  const near = question.anchors[0]?.place.position;
  const isNearby = metresTo(near, place) <= LOCAL_METRES;
  // Whoever has added a feed means its town hall, but may mean any town's station.
  const isOwn = isInFeeds(leader) && phrase.words.some(isTelling);
  if (phrase.isVague && !isOwn) return source ? isNearby : near !== undefined && place.kind === "poi";
  if (
    isNearby ||
    (size >= FAMOUS && fit.doubt < NAMING_DOUBT.rare) ||
    (!source && place.kind === "stop" && fit.doubt === 0 && phrase.words.length > 1)
  )
    return true;
  if (!source) return !near && place.kind === "city" && size >= TOWN_FIRST && fit.doubt < NAMING_DOUBT.rare;
  if (near) return reaches(source, near, ports);
  // A regional service also lists restaurants that are named after sights abroad, unlike an address with its town.
  return isTransit(place) || !fitter(phrase.text)([place.name]);
}

/** Whether it can be travelled to as it is. A regional service lists stations far outside its area. */
async function hasStops(
  { place, source }: Candidate,
  { wantsStops }: NameQuestion,
  { clock }: Ports,
): Promise<boolean> {
  if (source) return isLocal(source) || (await source.coverage(place, clock())) !== "none";
  return place.kind === "stop" ? !wantsStops : place.kind === "poi" || Boolean(place.stations?.length);
}
