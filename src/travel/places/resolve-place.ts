import type { Place, Position } from "../../model/place.ts";
import type { Resolving } from "../../ports/context.ts";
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
export async function resolvePlace(text: string, ports: Ports, asking: Resolving, near?: Position): Promise<Place> {
  const here = await whereabouts(asking);
  const reading = await readNear(text, [near, here], ports, asking);
  const place = await settle(reading, ports, asking);
  citeNamesakes(reading, place, [near, here], asking);
  citeGazetteer([place], ports, asking);
  return place;
}

/** Both ends of a journey. Where one name fits several places, nearness to the other end or to `here` decides. */
export async function resolveEnds(from: string, to: string, ports: Ports, asking: Resolving): Promise<Ends<Place>> {
  const here = await whereabouts(asking);
  const readings = await readEnds({ from, to }, here, ports, asking);
  const ends = await chooseEnds(readings, here, ports, asking);
  citeNamesakes(readings.from, ends.from, [ends.to.position, here], asking);
  citeNamesakes(readings.to, ends.to, [ends.from.position, here], asking);
  citeGazetteer([ends.from, ends.to], ports, asking);
  return ends;
}

const whereabouts = async ({ saved, presumedAt }: Resolving) => (await saved?.("here"))?.position ?? presumedAt;

/** The plainer end goes first, as its position tells which source to ask about the other. */
async function readEnds(words: Ends<string>, here: Position | undefined, ports: Ports, asking: Resolving) {
  const readFrom = (other?: Reading) => {
    const near = tellingWords(words.from) > 0 ? (other?.place?.position ?? here) : (here ?? other?.place?.position);
    return read(words.from, ports, asking, near);
  };
  const readTo = (other?: Reading) => read(words.to, ports, asking, other?.place?.position ?? here);

  let from = await readLocally(words.from, ports, asking);
  let to = await readLocally(words.to, ports, asking);
  if (!from && !to && tellingWords(words.to) > tellingWords(words.from)) to = await readTo();
  from ??= await readFrom(to);
  to ??= await readTo(from);
  return { from: { ...from, end: "start" }, to: { ...to, end: "destination" } } satisfies Ends<End>;
}

async function chooseEnds(
  { from: origin, to: destination }: Ends<End>,
  here: Position | undefined,
  ports: Ports,
  asking: Resolving,
): Promise<Ends<Place>> {
  // Asks again, since the namesake near the other end need not be among the busiest.
  const beside = async (reading: End, other?: Place): Promise<Place> => {
    const again = reading.tied.length > 1 && (await readNear(reading.text, [other?.position, here], ports, asking));
    return settle({ ...reading, ...again }, ports, asking);
  };
  const startingAt = async (start: Place) => ({ from: start, to: await beside(destination, start) });

  if (origin.place && origin.tied.length <= 1) return startingAt(origin.place);
  // "Hauptbahnhof" as a start is the one in the traveller's own town, not the one next to where they are going.
  const local = here && (await read(origin.text, ports, asking, here)).place;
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

async function settle({ text, tied, place, end }: End, { sources }: Ports, asking: Resolving): Promise<Place> {
  return place ?? whichPlace({ text, end, places: tied.map((candidate) => candidate.place) }, sources, asking);
}

/** Tries each position in turn, until one breaks the tie. */
async function readNear(
  text: string,
  positions: (Position | undefined)[],
  ports: Ports,
  asking: Resolving,
): Promise<Reading> {
  const [near, ...others] = positions.filter((position) => position !== undefined);
  const reading = await read(text, ports, asking, near);
  return reading.place || others.length === 0 ? reading : readNear(text, others, ports, asking);
}
