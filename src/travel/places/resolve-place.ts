import type { Place, Position } from "../../model/place.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Ports } from "../ports.ts";
import { citeGazetteer } from "../sources/citing.ts";
import { clearlyNearest, LOCAL_METRES, metresApart } from "./choose-place.ts";
import { tellingWords } from "./name-search.ts";
import { citeNamesakes } from "./namesakes.ts";
import { type Reading, read, readLocally } from "./read-place.ts";
import { type Tie, whichPlace } from "./which-place.ts";

type End = Reading & Pick<Tie, "end">;
type Ends<T> = { from: T; to: T };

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
