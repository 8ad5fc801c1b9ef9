import { AIRPORT } from "../../model/names/vocabulary.ts";
import { isMainStation, mayBeTown, type Word, wordsOf } from "../../model/names/words.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import type { Station } from "./stations.ts";

export interface NamedStation extends Station {
  names: string[];
  position: Position | undefined;
}

export interface Town {
  /** As its stations' names spell it. */
  name: string;
  /** How many stations' names begin with it. */
  size: number;
  /** It has stations in several places, and none that is simply called after it. */
  isCity: boolean;
  /** The main stations, the foremost first. */
  stations: [NamedStation, ...NamedStation[]];
}

/** Stations further than this from a town's foremost one are in a namesake. */
const TOWN_METRES = 25_000;
/** Whoever is set down further out than this has not arrived yet. */
const CENTRE_METRES = 7_500;
/** Stations this close are parts of one, or the same one in two feeds. */
const SITE_METRES = 400;
const MAX_SITES = 6;
/** The share of the foremost station's traffic that makes another a main one. More is asked beside a "Hbf". */
const MAIN_SHARE = 0.2;
const MAIN_SHARE_BESIDE_HBF = 0.5;

interface Member {
  station: NamedStation;
  position: Position;
  /** The name that begins with the town's, and its words after that. */
  name: string;
  rest: Word[];
}

const telling = (name: string): Word[] => wordsOf(name).filter((word) => !word.noise);

/** The towns called `name`, told by the stations whose names begin with it. `stations` come busiest first. */
export function townsCalled(name: string, stations: readonly NamedStation[]): Town[] {
  const town = telling(name).filter((word) => !isMainStation(word));
  if (!town.some(mayBeTown)) return [];
  let members = stations.flatMap((station) => asMember(station, town) ?? []);
  const towns: Town[] = [];
  for (;;) {
    // Bus stops that begin alike ("Rue", "Hospital") make no town.
    const busiest = members.find((member) => member.station.trains || isHbf(member));
    if (!busiest) return towns;
    const local = members.filter((member) => within(TOWN_METRES, member, busiest));
    members = members.filter((member) => !within(TOWN_METRES, member, busiest));
    // "Pankow" is the station of that name, whatever else is called after it.
    const namesake = local.some(isHbf) ? undefined : local.find(isNamesake);
    const [foremost = busiest, ...others] = namesake ? [namesake] : mainStations(local, busiest);
    towns.push({
      name: spelling(foremost.name, town.length),
      size: local.length,
      isCity: !namesake && local.some((member) => !within(SITE_METRES, member, foremost)),
      stations: [foremost.station, ...others.map((member) => member.station)],
    });
  }
}

function asMember(station: NamedStation, town: Word[]): Member | undefined {
  const { position } = station;
  if (!position) return undefined;
  for (const name of station.names) {
    const words = telling(name);
    if (town.every((word, at) => word.sense === words[at]?.sense)) {
      return { station, position, name, rest: words.slice(town.length) };
    }
  }
  return undefined;
}

const within = (metres: number, a: Member, b: Member): boolean => metresBetween(a.position, b.position) <= metres;
const isHbf = ({ rest }: Member): boolean => rest.some(isMainStation);
const isNamesake = ({ station, rest }: Member): boolean => station.trains && rest.every((word) => word.qualifier);
const isAirport = ({ rest }: Member): boolean => rest.some((word) => word.sense === AIRPORT);

function mainStations(local: Member[], busiest: Member): Member[] {
  const hbf = local.find(isHbf);
  const candidates = local.filter((member) => (member.station.trains && !isAirport(member)) || member === hbf);
  const foremost = hbf ?? candidates[0] ?? busiest;
  const least = foremost.station.importance * (hbf ? MAIN_SHARE_BESIDE_HBF : MAIN_SHARE);
  const sites = [foremost];
  for (const member of candidates) {
    const isMain = member.station.importance >= least && within(CENTRE_METRES, member, foremost);
    const isNew = !sites.some((site) => within(SITE_METRES, member, site));
    if (isMain && isNew && sites.length < MAX_SITES) sites.push(member);
  }
  const parts = candidates.filter((member) => sites.some((site) => within(SITE_METRES, member, site)));
  return [...new Set([...sites, ...parts])];
}

/** The beginning of a station's name that holds its first `count` words, without the sign of a network before it. */
function spelling(name: string, count: number): string {
  const plain = name.replace(/^(?:S\+U|S|U) /, "");
  for (const word of plain.matchAll(/[\p{L}\p{M}\p{N}]+/gu)) {
    const start = plain.slice(0, word.index + word[0].length);
    // The extra word keeps a start that is all noise ("La") from counting as a name.
    if (telling(`${start} x`).length > count) return /\([^)]*$/.test(start) ? `${start})` : start;
  }
  return plain;
}
