import KDBush from "kdbush";
import { lazy } from "../../lib/lazy.ts";
import { bestMatch, nameGrader } from "../../model/names.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import type { FeedStations, StopAt } from "./stations.ts";

/** Further apart, one number is a coincidence of ids. */
const SAME_UIC_METRES = 1500;
const SAME_STATION_METRES = 400;
/** Less, so that stops of one name along a road do not chain. */
const SAME_STOP_METRES = 200;
const METRES_PER_DEGREE = 111_000;

/** A station as each feed that has it publishes it. The busiest comes first, and gives the place its id and name. */
export type Copies = (station: StopAt) => readonly StopAt[];

/** Looks only around the stations that it is asked about, and remembers what it found. */
export function stationCopies(feeds: readonly FeedStations[]): Copies {
  if (feeds.length < 2) return (station) => [station];
  const finders = feeds.map((stations) => lazy(() => stationsAround(stations)));
  const known = feeds.map(() => new Map<number, StopAt[]>());

  function matches({ feed, stop }: StopAt): StopAt[] {
    const own = feeds[feed]!;
    const position = own.importance(stop) > 0 && own.position(stop);
    if (!position) return [];
    return feeds.flatMap((other, index) =>
      (index === feed ? [] : finders[index]!()(position))
        .filter((station) => isOneStation(own, stop, other, station))
        .map((station) => ({ feed: index, stop: station })),
    );
  }

  return ({ feed, stop }) => {
    if (known[feed]!.has(stop)) return known[feed]!.get(stop)!;
    // The copies of copies too, so that the place is the same from whichever feed one comes.
    const copies = [{ feed, stop }];
    for (const copy of copies) {
      copies.push(...matches(copy).filter((at) => !copies.some((old) => old.feed === at.feed && old.stop === at.stop)));
    }
    const importance = (at: StopAt) => feeds[at.feed]!.importance(at.stop);
    copies.sort((a, b) => importance(b) - importance(a) || a.feed - b.feed || a.stop - b.stop);
    for (const copy of copies) known[copy.feed]!.set(copy.stop, copies);
    return copies;
  };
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
  const [forth, back] = [areAmong(namesA, namesB), areAmong(namesB, namesA)];
  return areRailway ? forth || back : forth && back;
}

/** Finds a feed's served stations that are close enough to a position to be the station there. */
function stationsAround({ feed, importance, position }: FeedStations): (centre: Position) => number[] {
  const served = [...new Set(feed.stops.station)].filter((station) => importance(station) > 0 && position(station));
  const tree = new KDBush(served.length);
  for (const { lat, lon } of served.map((station) => position(station)!)) tree.add(lon, lat);
  tree.finish();
  return ({ lat, lon }) => {
    const north = SAME_UIC_METRES / METRES_PER_DEGREE;
    const east = north / Math.cos((lat * Math.PI) / 180);
    return tree.range(lon - east, lat - north, lon + east, lat + north).map((at) => served[at]!);
  };
}
