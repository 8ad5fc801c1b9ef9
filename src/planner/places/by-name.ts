import { isMainStation, wordsOf } from "../../model/names/words.ts";
import { bestMatch, nameGrader } from "../../model/names.ts";
import { metresBetween, type Place, type Position } from "../../model/place.ts";
import type { PlaceMatch, PlaceQuery } from "../../ports/source.ts";
import type { Found, NameSearch } from "./search.ts";
import type { FeedStations } from "./stations.ts";
import type { NamedStation, Town } from "./towns.ts";

const CITY_ID = /^([^:]+):city:([^:]+):(.+)$/;

/** Stations and cities by name. */
export function placesByName(feeds: readonly FeedStations[], search: () => NameSearch) {
  const placeOf = ({ feed, stop }: NamedStation, language?: string): Place => feeds[feed]!.place(stop, language);

  /** A city's id is its foremost station's with the town's name put in: `oebb:city:wien:8103000`. */
  function cityOf(town: Town, language?: string): Place {
    const { id, zone, position } = placeOf(town.stations[0]);
    const slug = (town.name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");
    const stations = town.stations.map((station) => placeOf(station, language));
    return { id: id.replace(":", `:city:${slug}:`), name: town.name, kind: "city", zone, position, stations };
  }

  function cityWithId(id: string, language?: string): Place | undefined {
    const [, feedName, slug, stopId] = CITY_ID.exec(id) ?? [];
    if (!slug) return undefined;
    const town = search()
      .towns(slug)
      .find(({ stations }) => stations.some(({ feed, stop }) => feeds[feed]!.withId(`${feedName}:${stopId}`) === stop));
    return town && cityOf(town, language);
  }

  /** The towns that the text may mean, unless it is a station's name. */
  function townsMeant(text: string, found: Found[]): Town[] {
    const sure = found.filter(({ match }) => !match.guessed);
    const named = sure.filter(({ match }) => match.extent === "whole");
    const wantsHbf = wordsOf(text).some(isMainStation);
    if (named.some((station) => station.trains) || (wantsHbf && sure.length)) return [];
    const towns = search().towns(sure.length || wantsHbf ? text : (mendedTown(text, found) ?? text));
    return towns.some((town) => town.size > 1) ? towns : [];
  }

  function find(query: PlaceQuery & { text: string }, language?: string): PlaceMatch[] {
    const { text, near, kind, radiusMetres = Infinity } = query;
    const grader = nameGrader(text);
    const found = search().stations(text, query);
    const entries = new Map(found.map((station) => [keyOf(station), entryOf(station, station.match.score, language)]));

    for (const town of townsMeant(text, found)) {
      const [foremost] = town.stations;
      const score = grader(town.name)?.score;
      if (score === undefined) continue;
      if (kind === "city" || (town.isCity && kind !== "stop")) {
        const importance = town.stations.reduce((sum, station) => sum + station.importance, 0);
        const match = () => ({ place: cityOf(town, language), importance });
        entries.set(`city ${keyOf(foremost)}`, { kind: "city", score, importance, position: foremost.position, match });
      } else if (town.size > 1 || bestMatch(grader, foremost.names)?.extent === "core") {
        // A town with one station is that station, which then also goes by the town's name.
        entries.set(keyOf(foremost), entryOf({ ...foremost, names: [...foremost.names, town.name] }, score, language));
      }
    }

    const metres = ({ position }: Entry): number => (near ? (position ? metresBetween(near, position) : Infinity) : 0);
    // Among equal names, a station ten times as busy is worth going ten times as far for.
    const appeal = (entry: Entry): number => entry.importance / (metres(entry) + 1000);
    return [...entries.values()]
      .filter((entry) => (!kind || entry.kind === kind) && metres(entry) <= radiusMetres)
      .sort((a, b) => b.score - a.score || appeal(b) - appeal(a))
      .slice(0, query.limit)
      .map((entry) => entry.match());
  }

  function entryOf(station: NamedStation, score: number, language?: string): Entry {
    const { importance, position, names } = station;
    const match = (): PlaceMatch => {
      const place = placeOf(station, language);
      return { place, aliases: names.filter((name) => name !== place.name), importance };
    };
    return { kind: "stop", score, importance, position, match };
  }

  return { find, cityWithId };
}

/** A result that is only written out if it makes the list. */
interface Entry {
  kind: Place["kind"];
  score: number;
  importance: number;
  position: Position | undefined;
  match(): PlaceMatch;
}

const keyOf = ({ feed, stop }: NamedStation): string => `${feed} ${stop}`;

/** The town that begins a found station's name, if the text is a slip for it: "Berlin" for "Berlni". */
function mendedTown(text: string, found: Found[]): string | undefined {
  const grader = nameGrader(text);
  const count = wordsOf(text).filter((word) => !word.noise).length;
  for (const name of found.flatMap((station) => station.names)) {
    const words = wordsOf(name).filter((word) => !word.noise);
    const town = words.slice(0, count).reduce((start, word) => `${start} ${word.key}`, "");
    if (grader(town)?.convincing) return town;
  }
  return undefined;
}
