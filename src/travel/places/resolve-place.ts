import { idText, plainText } from "../../lib/text.ts";
import { PerronError } from "../../model/errors.ts";
import { namedPlace, someOf } from "../../model/notices/values.ts";
import type { Place, Position } from "../../model/place.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Reply } from "../../ports/reply.ts";
import type { Source } from "../../ports/source.ts";
import type { Ports } from "../ports.ts";
import { takeTurn } from "../sources/turn.ts";
import { clearlyNearest, LOCAL_METRES, metresApart } from "./choose-place.ts";
import { citeGazetteer } from "./identify.ts";
import { tellingWords } from "./name-search.ts";
import { AmbiguousPlaceError } from "./place-errors.ts";
import { type Reading, read, readLocally } from "./read-place.ts";

type End = Reading & Pick<Tie, "end">;
type Ends<T> = { from: T; to: T };

export interface LocateReply extends Reply {
  place: Place;
}

const MAX_NAMED = 3;

const MAX_LINES = 5;

export interface Tie {
  text: string;
  places: Place[];
  /** Of a journey. The same name may be asked about for both. */
  end?: "start" | "destination";
}

/**
 * The place that a traveller means by a name, an id, a UIC number, a station code, coordinates or a saved place.
 * A tie is broken by `near`, then by where they are, then by asking them.
 */
export async function resolvePlace(text: string, ports: Ports, context: UserContext, near?: Position): Promise<Place> {
  const here = await whereabouts(context);
  const reading = await readNear(text, [near, here], ports, context);
  const place = await settle(reading, ports, context);
  citeNamesakes(reading, place, [near, here], context);
  citeGazetteer([place], ports, context);
  return place;
}

/** Both ends of a journey. Where one name fits several places, nearness to the other end or to `here` decides. */
export async function resolveEnds(from: string, to: string, ports: Ports, context: UserContext): Promise<Ends<Place>> {
  const here = await whereabouts(context);
  const readings = await readEnds({ from, to }, here, ports, context);
  const ends = await chooseEnds(readings, here, ports, context);
  citeNamesakes(readings.from, ends.from, [ends.to.position, here], context);
  citeNamesakes(readings.to, ends.to, [ends.from.position, here], context);
  citeGazetteer([ends.from, ends.to], ports, context);
  return ends;
}

const whereabouts = async ({ saved, presumedAt }: UserContext) => (await saved?.("here"))?.position ?? presumedAt;

/** The plainer end goes first, as its position tells which source to ask about the other. */
async function readEnds(words: Ends<string>, here: Position | undefined, ports: Ports, context: UserContext) {
  const readFrom = (other?: Reading) => {
    const near = tellingWords(words.from) > 0 ? (other?.place?.position ?? here) : (here ?? other?.place?.position);
    return read(words.from, ports, context, near);
  };
  const readTo = (other?: Reading) => read(words.to, ports, context, other?.place?.position ?? here);

  let from = await readLocally(words.from, ports, context);
  let to = await readLocally(words.to, ports, context);
  if (!from && !to && tellingWords(words.to) > tellingWords(words.from)) to = await readTo();
  from ??= await readFrom(to);
  to ??= await readTo(from);
  return { from: { ...from, end: "start" }, to: { ...to, end: "destination" } } satisfies Ends<End>;
}

async function chooseEnds(
  { from: origin, to: destination }: Ends<End>,
  here: Position | undefined,
  ports: Ports,
  context: UserContext,
): Promise<Ends<Place>> {
  // Asks again, since the namesake near the other end need not be among the busiest.
  const beside = async (reading: End, other?: Place): Promise<Place> => {
    const again = reading.tied.length > 1 && (await readNear(reading.text, [other?.position, here], ports, context));
    return settle({ ...reading, ...again }, ports, context);
  };
  const startingAt = async (start: Place) => ({ from: start, to: await beside(destination, start) });

  if (origin.place && origin.tied.length <= 1) return startingAt(origin.place);
  // "Hauptbahnhof" as a start is the one in the traveller's own town, not the one next to where they are going.
  const local = here && (await read(origin.text, ports, context, here)).place;
  if (local && metresApart(here, local.position) <= LOCAL_METRES) return startingAt(local);

  if (destination.place && (destination.tied.length <= 1 || !origin.place)) {
    return { from: await beside(origin, destination.place), to: destination.place };
  }
  if (origin.place) return { from: origin.place, to: destination.place ?? (await beside(destination, origin.place)) };

  const pairs = origin.tied.flatMap((a) => destination.tied.map((b) => ({ from: a.place, to: b.place })));
  const different = pairs.filter((pair) => pair.from.id !== pair.to.id);
  const closest = clearlyNearest(different, (pair) => metresApart(pair.from.position, pair.to.position));
  return closest ?? startingAt(await beside(origin));
}

async function settle({ text, tied, place, end }: End, { sources }: Ports, context: UserContext): Promise<Place> {
  return place ?? whichPlace({ text, end, places: tied.map((candidate) => candidate.place) }, sources, context);
}

/** Tries each position in turn, until one breaks the tie. */
async function readNear(
  text: string,
  positions: (Position | undefined)[],
  ports: Ports,
  context: UserContext,
): Promise<Reading> {
  const [near, ...others] = positions.filter((position) => position !== undefined);
  const reading = await read(text, ports, context, near);
  return reading.place || others.length === 0 ? reading : readNear(text, others, ports, context);
}

/** The one place that the words would mean in any other question. */
export async function locate({ words }: { words: string }, ports: Ports, context: UserContext): Promise<LocateReply> {
  const place = await resolvePlace(words, ports, context);
  return { now: ports.clock(), zone: place.zone, place, credits: [], notes: [] };
}

/** Where a place won only by being the busiest of its name, the reply names those in other towns. */
function citeNamesakes(reading: Reading, chosen: Place, near: (Position | undefined)[], context: UserContext): void {
  const [busiest, ...others] = reading.tied;
  const isClose = (position: Position | undefined) => metresApart(position, chosen.position) <= LOCAL_METRES;
  if (!reading.place || !busiest?.importance || busiest.place.id !== chosen.id || near.some(isClose)) return;
  const elsewhere = others.map(({ place }) => place).filter(({ position }) => !isClose(position));
  if (elsewhere.length === 0) return;
  const namesakes = someOf(elsewhere.map(namedPlace), MAX_NAMED);
  context.cite?.({
    credits: [],
    notes: [{ code: "namesakes", text: reading.text, chosen: chosen.name, others: namesakes }],
  });
}

/** Lets the traveller choose among places that a name fits equally well. Without their choice, it is an error. */
async function whichPlace(
  { text, places, end }: Tie,
  sources: readonly Source[],
  context: UserContext,
): Promise<Place> {
  const error = new AmbiguousPlaceError(text, places);
  if (!context.elicit) throw error;
  const { candidates } = error;
  const options = await labels(candidates, sources, context);
  const dialog = { code: "choose_place", text, end } as const;
  const answer = context.elicit({ kind: "choice", dialog, language: context.language, options });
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
      return lines.length > 0 ? `${withRegion[at]} – ${lines.join(", ")}` : `${withRegion[at]}`;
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
