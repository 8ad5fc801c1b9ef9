import { LRUCache } from "lru-cache";
import { isSlip } from "../../model/names/slip.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import { townRadiusMetres } from "../../model/town.ts";
import type { Airport, Entry, Named } from "../../ports/gazetteer.ts";
import { airportAt, entryAt, listOf, namesOf, recordOf } from "./entries.ts";
import { type Folded, fits, fold, headingsOf } from "./fold.ts";
import { seriesOf, UNLISTED } from "./layout.ts";
import { fieldOf, filedUnder, positionOf, RECORDS, serialAt, sizeOf, textOf, townsAround } from "./table.ts";

const NEAREST_TOWN_METRES = 15_000;
const WIDEST_TOWN_METRES = townRadiusMetres(Infinity);

const isAirport = (record: number): boolean => seriesOf(serialAt(record)).kind === "poi";
const largestFirst = (records: number[]): number[] => [...new Set(records)].sort((a, b) => sizeOf(b) - sizeOf(a));
const entryOrAirport = (record: number): Entry => (isAirport(record) ? airportAt(record) : entryAt(record));

export function byId(id: string): Entry | undefined {
  const record = recordOf(id);
  return record === undefined ? undefined : entryOrAirport(record);
}

export function byCode(code: string): Entry | undefined {
  const record = filedUnder(code).find((one) => fieldOf(one, "uic") === code || listOf(one, "codes").includes(code));
  return record === undefined ? undefined : entryAt(record);
}

/** Those of the records that have such a name, each with the best that it has. */
const withName = (records: number[], isMeant: (name: Folded) => boolean): Named[] =>
  largestFirst(records).flatMap((record) => {
    const found = namesOf(record).find(({ name }) => isMeant(fold(name)));
    if (!found || isAirport(record) || fieldOf(record, "standing") === UNLISTED) return [];
    return { ...entryAt(record), naming: found.naming };
  });

/** People ask for the same places again, and one question looks a place up several times. */
const MOST_REMEMBERED = 5000;
const byName = new LRUCache<string, Named[]>({ max: MOST_REMEMBERED, memoMethod: withVeryName });
const bySlip = new LRUCache<string, Named[]>({ max: MOST_REMEMBERED, memoMethod: withSlip });
const byPosition = new LRUCache<string, { town?: Entry }, Position>({
  max: MOST_REMEMBERED,
  memoMethod: (_key, _stale, { context }) => ({ town: townAround(context) }),
});

export const named = (text: string): Named[] => byName.memo(text);

export const nearlyNamed = (text: string): Named[] => bySlip.memo(text);

export const townAt = (position: Position): Entry | undefined =>
  byPosition.memo(`${position.lat},${position.lon}`, { context: position }).town;

function withVeryName(text: string): Named[] {
  const typed = fold(text);
  return typed.key ? withName(headingsOf(typed).flatMap(filedUnder), (name) => fits(typed, name)) : [];
}

/** A name's line in a list of names. */
function lineAround(list: string, at: number): { whole: string; record: number } {
  const [whole = "", number = ""] = list.slice(list.lastIndexOf("\n", at) + 1, list.indexOf("\n", at + 1)).split("\t");
  return { whole, record: Number.parseInt(number, 36) };
}

function linesWith(needle: string, list: string) {
  const lines = [];
  for (let at = list.indexOf(needle); at >= 0; at = list.indexOf(needle, at + 1)) lines.push(lineAround(list, at));
  return lines;
}

function withSlip(text: string): Named[] {
  const { whole } = fold(text);
  if (whole.length < 4) return [];
  // A slip touches two letters at most, so it leaves the name as it was on one side of the middle one.
  const middle = Math.floor(whole.length / 2);
  const records = [`\n${whole.slice(0, middle)}`, `${whole.slice(middle + 1)}\t`]
    .flatMap((needle) => linesWith(needle, textOf("townNames")))
    .filter((line) => isSlip(whole, line.whole))
    .map(({ record }) => record);
  const exact = new Set(records.length > 0 ? named(text).map(({ place }) => place.id) : []);
  return withName(records, (name) => isSlip(whole, name.whole)).filter(({ place }) => !exact.has(place.id));
}

export function startingWith(text: string, limit: number): Entry[] {
  const typed = fold(text);
  if (!typed.whole) return [];
  const lines = [textOf("townNames"), textOf("otherNames")].flatMap((list) => linesWith(`\n${typed.whole}`, list));
  const begun = largestFirst(lines.map(({ record }) => record)).slice(0, limit);
  // The lists leave out villages, which are found once their name is complete.
  const entries = [...begun.map(entryOrAirport), ...named(text).map(({ naming, ...entry }) => entry)];
  const distinct = new Map(entries.map((entry) => [entry.place.id, entry]));
  return [...distinct.values()].sort((a, b) => b.size - a.size).slice(0, limit);
}

function townAround(position: Position): Entry | undefined {
  const around = townsAround(position, WIDEST_TOWN_METRES).map(({ record, metres }) => ({
    record,
    metres,
    outward: metres / townRadiusMetres(sizeOf(record)),
  }));
  // A village within a city's reach keeps the most of itself, and a large suburb does not take the city's stations.
  const within = around
    .filter(({ outward }) => outward <= 1)
    .sort((a, b) => a.outward * a.metres - b.outward * b.metres);
  const near = around.filter(({ metres }) => metres <= NEAREST_TOWN_METRES).sort((a, b) => a.metres - b.metres);
  const town = [...within, ...near].find(
    ({ record }) =>
      !fieldOf(record, "standing") && metresBetween(position, positionOf(record)) < 2 * WIDEST_TOWN_METRES,
  );
  return town && entryAt(town.record);
}

let allAirports: Airport[] | undefined;

export function airports(): readonly Airport[] {
  if (allAirports) return allAirports;
  allAirports = [];
  for (let record = RECORDS - 1; isAirport(record); record--) allAirports.push(airportAt(record));
  return allAirports.sort((a, b) => b.size - a.size);
}
