import { lazy } from "../../lib/lazy.ts";
import { bestMatch, MAX_NAME_LENGTH, nameGrader } from "../../model/names.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import type { PlaceQuery } from "../../ports/source.ts";
import { codeKey, wordsOf } from "./indexes.ts";
import type { Copies } from "./same-station.ts";
import { type FeedStations, type StopAt, stopKey } from "./stations.ts";
import { Terms } from "./term-table.ts";
import { HIT_KINDS, wordQuery, wordSearch } from "./word-index.ts";

/** Of each kind of hit, so many of the busiest and of the nearest are graded. It bounds the cost of a common word. */
const SHORTLIST = 60;

/** Searches the stations of all feeds by name, and their stops by the number on the pole. */
export function nameSearch(feeds: readonly FeedStations[], copiesOf: Copies) {
  const namesOf = ({ feed, stop }: StopAt): string[] => feeds[feed]!.names(stop);
  const importanceOf = ({ feed, stop }: StopAt): number => feeds[feed]!.importance(stop);
  const searches = feeds.map(({ feed }) => lazy(() => wordSearch(wordsOf(feed).names)));
  const poles = feeds.map(({ feed }) => lazy(() => new Terms(wordsOf(feed).poles)));

  const metresFrom = (near: Position | undefined, { feed, stop }: StopAt): number => {
    if (!near) return 0;
    const position = feeds[feed]!.position(stop);
    return position ? metresBetween(near, position) : Infinity;
  };

  /** Of these stations by feed, those where something calls, busiest first. */
  function busiest(byFeed: number[][], most: number): StopAt[] {
    const each = byFeed.flatMap((stations, feed) => {
      const { importance } = feeds[feed]!;
      // They are in this order already, unless an edition answers for only some of its days.
      const served = stations
        .filter((stop) => importance(stop) > 0)
        .sort((a, b) => importance(b) - importance(a) || a - b);
      return served.slice(0, most).map((stop) => ({ feed, stop }));
    });
    return each.sort((a, b) => importanceOf(b) - importanceOf(a)).slice(0, most);
  }

  function shortlist(byFeed: number[][], { near, radiusMetres = Infinity }: PlaceQuery): StopAt[] {
    if (!near) return busiest(byFeed, SHORTLIST);
    const all = busiest(byFeed, Infinity);
    const metres = new Float64Array(all.map((at) => metresFrom(near, at)));
    const close = metres.toSorted()[SHORTLIST - 1] ?? Infinity;
    const inside = (limit: number) => all.filter((_, at) => metres[at]! <= limit).slice(0, SHORTLIST);
    return [...inside(radiusMetres), ...inside(Math.min(close, radiusMetres))];
  }

  /** Best first. A station of several feeds comes once, and is found by the names that it has in any. */
  function stations(text: string, query: PlaceQuery): StopAt[] {
    const grader = nameGrader(text);
    const words = wordQuery(text.slice(0, MAX_NAME_LENGTH));
    const hits = searches.map((search) => search()(words));
    const listed = HIT_KINDS.flatMap((kind) =>
      shortlist(
        hits.map((ofFeed) => ofFeed[kind]),
        query,
      ),
    );
    const found = new Map(listed.map((station) => copiesOf(station)).map((all) => [stopKey(all[0]!), all]));
    return [...found.values()]
      .flatMap((copies) => {
        const at = copies[0]!;
        const score = bestMatch(grader, [...new Set(copies.flatMap(namesOf))])?.score;
        // Among equal names, a station ten times as busy is worth going ten times as far for.
        const appeal = importanceOf(at) / (metresFrom(query.near, at) + 1000);
        return score === undefined ? [] : [{ at, score, appeal }];
      })
      .sort((a, b) => b.score - a.score || b.appeal - a.appeal)
      .slice(0, query.limit)
      .map(({ at }) => at);
  }

  const withCode = (text: string, { near, radiusMetres = Infinity }: PlaceQuery): StopAt[] =>
    poles
      .flatMap((byCode, feed) => Array.from(byCode().get(codeKey(text)), (stop) => ({ feed, stop })))
      .filter(({ feed, stop }) => importanceOf({ feed, stop: feeds[feed]!.feed.stops.station[stop]! }) > 0)
      .filter((at) => metresFrom(near, at) <= radiusMetres);

  return { stations, withCode };
}
