import { wordsOf } from "../../model/names/words.ts";
import { bestMatch, type NameMatch, nameGrader } from "../../model/names.ts";
import { metresBetween, type Place, type Position } from "../../model/place.ts";
import type { PlaceMatch } from "../../ports/source.ts";

export interface Candidate {
  place: Place;
  importance: number;
  match: NameMatch;
}

/** Places this close are one to a traveller: a station in two feeds, or two halls of it. */
export const SAME_SITE_METRES = 500;
/** A score this close to the best differs only by a word such as "Bahnhof". */
const NEARLY_AS_GOOD = 2;
const CLEARLY_BUSIER = 3;
/** So much busier that it is meant even from afar: Frankfurt from Berlin is the one on the Main. */
const FAR_BUSIER = 8;
const CLEARLY_NEARER = 2;
/** Within this of the other end, a place is the local one, however small. */
export const LOCAL_METRES = 25_000;

/** Four or five digits before a town's name; a house number is shorter or comes last. */
const POSTCODE = /(?<=[, ])(?:[A-Z]{1,2}-)?\d{4,5} (?=\p{L})/gu;

/** A geocoder finds a sight by its English name, but may answer with the local one. */
const LANDMARKS: [english: string, local: RegExp][] = [
  ["tower", /\b(?:tour|torre|turm|toren)\b/i],
  ["gate", /\b(?:tor|porte|porta|puerta)\b/i],
  ["castle", /\b(?:schloss|burg|ch[aâ]teau|castello|castillo)\b/i],
  ["cathedral", /\b(?:dom|cath[eé]drale|duomo|catedral)\b/i],
  ["museum", /\b(?:mus[eé]e|museo)\b/i],
  ["bridge", /\b(?:brücke|pont|ponte|puente)\b/i],
];

export const metresApart = (a: Position | undefined, b: Position | undefined): number =>
  a && b ? metresBetween(a, b) : Infinity;

export const isExact = ({ extent, guessed }: NameMatch): boolean => extent !== "part" && !guessed;

export const isTransit = ({ kind }: Place): boolean => kind === "stop" || kind === "city";

export function namesOf({ place: { name, kind, region }, aliases = [] }: PlaceMatch): string[] {
  const names = [name, ...(kind === "poi" ? inEnglish(name) : [])];
  return [...names, ...aliases, ...(region ? names.map((one) => `${one} (${region})`) : [])];
}

/** The different places that the text names equally well: busiest first, and else in the source's order. */
export function contenders(text: string, matches: readonly PlaceMatch[]): Candidate[] {
  const graders = addressForms(text).map(nameGrader);
  const isOneWord = wordsOf(text).length === 1;
  const graded = matches.flatMap((found) => {
    const { place, importance = 0 } = found;
    const forms = isTransit(place) ? graders.slice(0, 1) : graders;
    const match = forms.map((grader) => bestMatch(grader, namesOf(found))).find((one) => one?.convincing);
    // "Tokyo" is not "Tokyo Sushi".
    return match && (isTransit(place) || !isOneWord || isExact(match)) ? [{ place, importance, match }] : [];
  });
  const best = Math.max(...graded.map(({ match }) => match.score));
  const busiest = Math.max(...graded.map(({ match, importance }) => (match.score === best ? importance : 0)));
  const tied = graded
    .filter(
      ({ match, importance }) =>
        match.score === best || (match.score >= best - NEARLY_AS_GOOD && importance > busiest * CLEARLY_BUSIER),
    )
    .sort((a, b) => b.importance - a.importance);
  // A café that is named after a stop or a town is not its rival.
  const rivals = tied.some(({ place }) => isTransit(place)) ? tied.filter(({ place }) => isTransit(place)) : tied;
  return rivals.filter(({ place }, at) => !rivals.slice(0, at).some((other) => isSameSite(place, other.place)));
}

const isSameSite = (a: Place, b: Place): boolean =>
  a.id === b.id || (a.uic !== undefined && a.uic === b.uic) || metresApart(a.position, b.position) <= SAME_SITE_METRES;

/** The one with the clearly shortest distance, if there is one. */
export function clearlyNearest<T>(items: readonly T[], metres: (item: T) => number): T | undefined {
  const [first, second] = items.toSorted((a, b) => metres(a) - metres(b));
  if (first === undefined || second === undefined) return first;
  return Number.isFinite(metres(second)) && metres(first) * CLEARLY_NEARER < metres(second) ? first : undefined;
}

/** For a source that ranks its places but does not say how busy they are: its first, unless another is the local one. */
export const firstListed = (tied: readonly Candidate[], near?: Position): Place | undefined =>
  (tied.find(({ place }) => metresApart(near, place.position) <= LOCAL_METRES) ?? tied[0])?.place;

/** The contender that is clearly meant, or undefined for a real tie. */
export function breakTie(tied: readonly Candidate[], near?: Position): Place | undefined {
  const [busiest, second] = tied;
  if (!busiest || !second) return busiest?.place;
  const metres = ({ place }: Candidate): number => metresApart(near, place.position);
  const nearest = near && clearlyNearest(tied, metres);
  if (nearest && (metres(nearest) <= LOCAL_METRES || busiest.importance <= nearest.importance * FAR_BUSIER)) {
    return nearest.place;
  }
  const local = tied.filter((candidate) => metres(candidate) <= LOCAL_METRES);
  if (local.length && local.length < tied.length) return breakTie(local, near);
  return busiest.importance > 0 && busiest.importance >= second.importance * CLEARLY_BUSIER ? busiest.place : undefined;
}

/** An address as typed, then without the postcode, then without the country: a place's name and region hold neither. */
function addressForms(text: string): string[] {
  const short = text.replace(POSTCODE, "");
  return [...new Set([text, short, short.split(",").slice(0, 2).join(",")])];
}

const inEnglish = (name: string): string[] =>
  LANDMARKS.flatMap(([english, local]) => (local.test(name) ? [name.replace(local, english)] : []));
