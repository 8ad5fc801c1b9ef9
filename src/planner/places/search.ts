import { bestMatch, MAX_NAME_LENGTH, type NameMatch, nameGrader } from "../../model/names.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import type { Copies } from "./same-station.ts";
import { type FeedStations, type StopAt, servedStations } from "./stations.ts";
import { type NamedStation, type Town, townsCalled } from "./towns.ts";
import { type Hits, wordIndex } from "./word-index.ts";

export interface Found extends NamedStation {
  match: NameMatch;
}

export interface Area {
  near?: Position | undefined;
  radiusMetres?: number | undefined;
}

/** Of each kind of hit, so many of the busiest and of the nearest are graded. It bounds the cost of a common word. */
const SHORTLIST = 60;

/** Searches the stations of all feeds by name. */
export function nameSearch(feeds: readonly FeedStations[], copiesOf: Copies) {
  const served = servedStations(feeds);
  const namesOf = ({ feed, stop }: StopAt): string[] => feeds[feed]!.names(stop);
  const lookUp = wordIndex(served.length, (owner) => namesOf(served[owner]!));
  let latest: { text: string; hits: Hits } | undefined;

  /** A text is searched for as a station's name and then as a town's. */
  function hitsFor(text: string): Hits {
    if (latest?.text !== text) latest = { text, hits: lookUp(text.slice(0, MAX_NAME_LENGTH)) };
    return latest.hits;
  }

  /** Busiest first. A station of several feeds comes once, with the names that it has in any. */
  function named(owners: number[]): NamedStation[] {
    const stations = new Map<string, NamedStation>();
    for (const owner of [...new Set(owners)].sort((a, b) => a - b)) {
      const copies = copiesOf(served[owner]!);
      const { feed, stop } = copies[0]!;
      stations.set(`${feed} ${stop}`, {
        feed,
        stop,
        importance: feeds[feed]!.importance(stop),
        trains: copies.some((copy) => feeds[copy.feed]!.traffic().trains[copy.stop]),
        names: [...new Set(copies.flatMap(namesOf))],
        position: feeds[feed]!.position(stop),
      });
    }
    return [...stations.values()].sort((a, b) => b.importance - a.importance);
  }

  function shortlist(owners: number[], { near, radiusMetres = Infinity }: Area): number[] {
    if (!near) return owners.slice(0, SHORTLIST);
    const metres = Float64Array.from(owners, (owner) => {
      const position = feeds[served[owner]!.feed]!.position(served[owner]!.stop);
      return position ? metresBetween(near, position) : Infinity;
    });
    const close = metres.toSorted()[SHORTLIST - 1] ?? Infinity;
    const inside = (limit: number) => owners.filter((_, at) => metres[at]! <= limit).slice(0, SHORTLIST);
    return [...inside(radiusMetres), ...inside(Math.min(close, radiusMetres))];
  }

  /** The stations that match, busiest first. */
  function stations(text: string, area: Area): Found[] {
    const grader = nameGrader(text);
    const lists: number[][] = Object.values(hitsFor(text));
    return named(lists.flatMap((list) => shortlist(list, area))).flatMap((station) => {
      const match = bestMatch(grader, station.names);
      return match ? [{ ...station, match }] : [];
    });
  }

  /** Never depends on where one asks from, so that a city's id always means the same stations. */
  function towns(name: string): Town[] {
    const { short, long } = hitsFor(name);
    return townsCalled(name, named([...short.slice(0, SHORTLIST), ...long.slice(0, SHORTLIST)]));
  }

  return { stations, towns };
}

export type NameSearch = ReturnType<typeof nameSearch>;
