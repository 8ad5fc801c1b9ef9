import type { Place, Position } from "../../../model/place.ts";
import type { Gazetteer } from "../../../ports/gazetteer.ts";
import { namesOf, type PlaceMatch, type Source } from "../../../ports/source.ts";
import type { Ports } from "../../ports.ts";
import { type Candidate, doubting, exact, fitter, isTransit, sizeOf } from "../candidate.ts";
import { metresTo } from "../likelihood.ts";
import { isKindWord, type Phrase, phraseOf, splits } from "../phrase.ts";
import { reachOf } from "./main-stations.ts";
import { townAtService } from "./towns.ts";

/* What a live service's list of places adds to the candidates. */

/** No small stop that some service might have would be meant instead. */
export const FAMOUS = 100_000;
/** For a town in a service's area that it does not list under that name. */
const UNLISTED = 2.5;
/** A service that does not say how busy its places are lists the best known first. */
const FIRST_LISTED = 5;
/** Each later service covers more, so what it lists first is the best known of more. */
const WIDER = 4;
/** Little, but enough to tell "Stockholm Centralstation" from the metro's "T-Centralen" below it. */
const BY_ALIAS = 0.09;
const NOUN_UNSAID = 1;
const OUTSIDE_ITS_AREA = 2;
/** Four or five digits before a town's name; a house number is shorter or comes last. */
const POSTCODE = /(?<=[, ])(?:[A-Z]{1,2}-)?\d{4,5} (?=\p{L})/gu;

/** One of the gazetteer's towns, in the light of what a service has under its name. */
export async function asListedBy(source: Source, matches: PlaceMatch[], candidate: Candidate, ports: Ports) {
  const { town, place, fit } = candidate;
  if (!town || candidate.source || matches.length === 0) return candidate;
  if (matches.some((match) => metresTo(place.position, match.place) <= reachOf(town))) {
    return place.stations?.length ? candidate : { ...candidate, ...townAtService(town, fit, matches, source) };
  }
  const isMissing = town.size < FAMOUS && (await reaches(source, town.place.position, ports));
  return isMissing ? { ...candidate, fit: doubting(fit, UNLISTED) } : candidate;
}

/** `turn` is its position among the services. */
export async function listedBy(source: Source, turn: number, matches: PlaceMatch[], phrase: Phrase, { clock }: Ports) {
  const candidates = candidatesAmong(matches, phrase).map(async ({ match, ...candidate }, at, all) => {
    const { place } = candidate;
    // No order can say which town's "Hauptbahnhof" is meant.
    const goesByOrder = match.importance === undefined && !phrase.isVague;
    const isFirst = all.findIndex((other) => other.place.kind === place.kind) === at;
    const size = goesByOrder ? candidate.size * WIDER ** turn * (isFirst ? FIRST_LISTED : 1) : candidate.size;
    const isOutside = (await source.coverage(place, clock())) === "none";
    return { ...candidate, size, source, fit: doubting(candidate.fit, isOutside ? OUTSIDE_ITS_AREA : 0) };
  });
  return Promise.all(candidates);
}

/** The phrase with its town called what it is called there. Undefined if it has none in another language. */
export async function inTownsOwnWords(phrase: Phrase, gazetteer: Gazetteer): Promise<Phrase | undefined> {
  for (const where of [phrase, ...splits(phrase).map((split) => split.where)]) {
    const [town] = await gazetteer.named(where.text);
    if (town?.place.kind !== "city" || town.naming === "rare" || where.words.some(isKindWord)) continue;
    const own = fitter(where.text)([town.place.name]);
    if (own && own.kind !== "guess") continue;
    return phraseOf(phrase.text.replace(where.text.replace(/\P{L}+$/u, ""), town.place.name));
  }
  return undefined;
}

/** Those of a geocoder's loose matches that the words really name. */
export function candidatesAmong(matches: readonly PlaceMatch[], { text, words }: Phrase) {
  // A place's name and region hold neither the postcode nor what follows the town.
  const short = text.replace(POSTCODE, "");
  const fitters = [...new Set([text, short, short.split(",").slice(0, 2).join(",")])].map((form) => fitter(form));
  return matches.flatMap((match) => {
    const { place } = match;
    const fit = (isTransit(place) ? fitters.slice(0, 1) : fitters).map((of) => of(namesOf(match))).find(Boolean);
    if (!fit) return [];
    if (!isTransit(place) && words.length === 1 && fit.kind !== "exact") {
      return isJust(place, text) ? [{ match, place, fit: exact(NOUN_UNSAID), size: sizeOf(match) }] : [];
    }
    const isOwnName = fitters.some((of) => of([place.name]));
    return [{ match, place, fit: doubting(fit, isOwnName ? 0 : BY_ALIAS), size: sizeOf(match) }];
  });
}

export async function byReach(sources: readonly Source[], near: Position | undefined, ports: Ports) {
  const reached = await Promise.all(sources.map((source) => !near || reaches(source, near, ports)));
  return { inside: sources.filter((_, at) => reached[at]), outside: sources.filter((_, at) => !reached[at]) };
}

/** Only for asking what a source has there, since its zone is not looked up. */
export function pointAt(position: Position): Place {
  const id = `${position.lat},${position.lon}`;
  return { id, name: id, kind: "address", zone: "UTC", position };
}

export async function reaches(source: Source, position: Position, { clock }: Ports): Promise<boolean> {
  return (await source.coverage(pointAt(position), clock())) !== "none";
}

/** "Tivoli Gardens" and "Duomo di Firenze" are what one word calls them. "Tokyo Sushi" is not. */
function isJust({ name, region = "" }: Place, word: string): boolean {
  const known = phraseOf(`${word} ${region}`).words.map(({ key }) => key);
  return phraseOf(name).words.every(({ key, noise, kind }) => noise || kind === "sight" || known.includes(key));
}
