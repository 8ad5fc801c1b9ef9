import { mayBeTranslated } from "../../model/names/town-apart.ts";
import { bestMatch, nameGrader } from "../../model/names.ts";
import { metresBetween } from "../../model/place.ts";
import { stringAt } from "../../timetable/strings.ts";
import { extentAround, overlap } from "./extent.ts";
import { extentOf } from "./indexes.ts";
import type { FeedStations, StopAt } from "./stations.ts";
import { stopsWithin } from "./stop-tree.ts";

/** Further apart, one number is a coincidence of ids. */
export const SAME_UIC_METRES = 1500;
const SAME_STATION_METRES = 400;
/** Less, so that stops of one name along a road do not chain. */
const SAME_STOP_METRES = 200;

/** A station as each feed that has it publishes it. The first gives the place its id and name: the busiest feed's, in the edition in force. */
export type Copies = (station: StopAt) => readonly StopAt[];

/** Looks only around the stations that it is asked about, and remembers what it found. */
export function stationCopies(feeds: readonly FeedStations[]): Copies {
  if (feeds.length < 2) return (station) => [station];
  const known = feeds.map(() => new Map<number, StopAt[]>());

  function matches({ feed, stop }: StopAt): StopAt[] {
    const own = feeds[feed]!;
    if (own.importance(stop) === 0) return [];
    const position = own.position(stop);
    const close = position && extentAround(position, SAME_UIC_METRES);
    return feeds.flatMap((other, index) => {
      if (index === feed) return [];
      const around = () =>
        close && overlap(close, extentOf(other.feed))
          ? stopsWithin(other.traffic().stations, close).filter((station) => isOneStation(own, stop, other, station))
          : [];
      const stations = other.name === own.name ? inEdition(own, stop, other, around) : around();
      return stations.map((station) => ({ feed: index, stop: station }));
    });
  }

  return ({ feed, stop }) => {
    if (known[feed]!.has(stop)) return known[feed]!.get(stop)!;
    // The copies of copies too, so that the place is the same from whichever feed one comes.
    const copies = [{ feed, stop }];
    for (const copy of copies) {
      copies.push(...matches(copy).filter((at) => !copies.some((old) => old.feed === at.feed && old.stop === at.stop)));
    }
    const isLesserEdition = (at: StopAt) =>
      Number(copies.some((other) => other.feed < at.feed && feeds[other.feed]!.name === feeds[at.feed]!.name));
    const ranked = copies.map((at) => ({ at, lesser: isLesserEdition(at), busy: feeds[at.feed]!.importance(at.stop) }));
    ranked.sort((a, b) => a.lesser - b.lesser || b.busy - a.busy || a.at.feed - b.at.feed || a.at.stop - b.at.stop);
    const sorted = ranked.map(({ at }) => at);
    for (const copy of copies) known[copy.feed]!.set(copy.stop, sorted);
    return sorted;
  };
}

/** The station in another edition of its feed. At most one, so that stations which the feed keeps apart stay so. */
function inEdition(own: FeedStations, station: number, other: FeedStations, around: () => number[]): number[] {
  const same = underSameId(own, station, other);
  if (same !== undefined) return [same];
  const metres = (one: number) => metresBetween(own.position(station)!, other.position(one)!);
  return around()
    .filter((one) => (underSameId(other, one, own) ?? station) === station)
    .sort((a, b) => metres(a) - metres(b))
    .slice(0, 1);
}

function underSameId(own: FeedStations, station: number, other: FeedStations): number | undefined {
  const stop = other.withOwnId(stringAt(own.feed.stops.id, station));
  if (stop === undefined || !other.is(stop, own.siteOf(station))) return undefined;
  const found = other.feed.stops.station[stop]!;
  return other.importance(found) > 0 ? found : undefined;
}

function isOneStation(a: FeedStations, stopA: number, b: FeedStations, stopB: number): boolean {
  const metres = metresBetween(a.position(stopA)!, b.position(stopB)!);
  const areRailway = a.traffic().trains[stopA] && b.traffic().trains[stopB];
  const uic = areRailway && a.uicOf(stopA);
  if (uic && uic === b.uicOf(stopB)) return metres <= SAME_UIC_METRES;
  if (metres > (areRailway ? SAME_STATION_METRES : SAME_STOP_METRES)) return false;

  // Railways differ over "Hbf" and brackets, but a bus stop "Melk" is not the station "Melk Hbf".
  const areAmong = (names: string[], others: string[]) =>
    names.some((name) => {
      const match = bestMatch(nameGrader(name), others);
      return match && !match.guessed && (match.extent === "whole" || (areRailway && match.extent === "core"));
    });
  const [namesA, namesB] = [a.names(stopA), b.names(stopB)];
  if (areRailway && namesA.some((name) => namesB.some((other) => mayBeTranslated(name, other)))) return true;
  const [forth, back] = [areAmong(namesA, namesB), areAmong(namesB, namesA)];
  return areRailway ? forth || back : forth && back;
}
