import { addTo } from "../../lib/groups.ts";
import { lazyFor } from "../../lib/lazy.ts";
import type { Position } from "../../model/place.ts";
import type { Day } from "../../model/time.ts";
import type { Feed } from "../../timetable/feed.ts";
import { groupBy } from "../../timetable/router/lists.ts";
import { NONE } from "../../timetable/router/timetable.ts";
import type { StopPositions } from "../../timetable/router/walking.ts";
import { stringAt } from "../../timetable/strings.ts";
import { type Extent, extentAcross } from "./extent.ts";
import { namesOf, type StationNames, tellingMembers } from "./station-names.ts";
import { packTree, type StopTree } from "./stop-tree.ts";
import { packTerms, type TermTable } from "./term-table.ts";
import { measureTraffic, positionOf, type Traffic } from "./traffic.ts";
import { ownUic } from "./uic.ts";
import { indexWords, type WordIndex } from "./word-index.ts";

/**
 * What finds a feed's places. An import stores it all with the feed, so a change to any code that this file reaches
 * needs a new FEED_FORMAT, which indexes.test.ts enforces. A feed that was never stored gets each on first use.
 */
export interface PlaceIndexes {
  extent: Extent;
  stations: StationIndex;
  traffic: TrafficIndex;
  words: { names: WordIndex; poles: TermTable };
}

type Indexed = Feed & Partial<PlaceIndexes>;

/** It has the timetable's positions again, so that a place can be shown without reading the timetable. */
export interface StationIndex extends StationNames, StopPositions {
  /** By station: its first member with a position, or NONE. */
  firstPlaced: Int32Array;
}

/** All that depends on which days the feed answers for. */
export interface TrafficIndex extends Traffic {
  firstDay: Day;
  lastDay: Day;
  /** By station, the sum of its members' `importance`. */
  stationImportance: Float64Array;
  /** By station, the UIC number of the first member that has one and sees trains, or 0. */
  uic: Int32Array;
  byUic: TermTable;
  /** The stops where anything calls, those where a train does, and the stations of the former. */
  called: StopTree;
  calledByTrains: StopTree;
  stations: StopTree;
}

export const withIndexes = (feed: Feed): Feed & PlaceIndexes => ({
  ...feed,
  extent: extentOf(feed),
  stations: stationIndexOf(feed),
  traffic: trafficOf(feed),
  words: wordsOf(feed),
});

export const extentOf = lazyFor((feed: Indexed) => feed.extent ?? extentAcross(feed.timetable));
export const stationIndexOf = lazyFor((feed: Indexed) => feed.stations ?? indexStations(feed));
export const wordsOf = lazyFor((feed: Indexed) => feed.words ?? { names: indexNames(feed), poles: indexPoles(feed) });

/** An edition that is cut to some of its days is measured anew. */
export const trafficOf = lazyFor((feed: Indexed) => {
  const { traffic, about } = feed;
  return traffic?.firstDay === about.firstDay && traffic.lastDay === about.lastDay ? traffic : indexTraffic(feed);
});

/** A stop without a position is shown at its station's. */
export function placedAt(index: StationIndex, station: Int32Array, stop: number): Position | undefined {
  const placed = Number.isNaN(index.stopLat[stop]) ? index.firstPlaced[station[stop]!]! : stop;
  return placed === NONE ? undefined : positionOf(index, placed);
}

export const codeKey = (code: string): string => code.replace(/[\s#]/g, "").toLowerCase();

function indexStations(feed: Feed): StationIndex {
  const { station } = feed.stops;
  const { stopLat, stopLon } = feed.timetable;
  const members = groupBy(station, station.length);
  const firstPlaced = new Int32Array(station.length).fill(NONE);
  for (let stop = station.length - 1; stop >= 0; stop--) {
    if (!Number.isNaN(stopLat[stop])) firstPlaced[station[stop]!] = stop;
  }
  return { members, namedAfter: tellingMembers(feed, members), firstPlaced, stopLat, stopLon };
}

function indexTraffic(feed: Feed): TrafficIndex {
  const { stops, about } = feed;
  const index = stationIndexOf(feed);
  const traffic = measureTraffic(feed);
  const stationImportance = new Float64Array(stops.station.length);
  const uic = new Int32Array(stops.station.length);
  const byUic = new Map<string, number[]>();
  const called: number[] = [];
  stops.station.forEach((station, stop) => {
    stationImportance[station]! += traffic.importance[stop]!;
    if (traffic.importance[stop] && !Number.isNaN(index.stopLat[stop])) called.push(stop);
    const number = traffic.trains[stop] && ownUic(stops, stop);
    if (!number) return;
    uic[station] ||= Number(number);
    if (!byUic.has(number)) byUic.set(number, [station]);
  });

  const exact = (stop: number) => ({ lat: index.stopLat[stop]!, lon: index.stopLon[stop]! });
  const shown = (station: number) => placedAt(index, stops.station, station)!;
  const byTrain = called.filter((stop) => traffic.trains[stop]);
  return {
    ...traffic,
    firstDay: about.firstDay,
    lastDay: about.lastDay,
    stationImportance,
    uic,
    byUic: packTerms(byUic),
    called: packTree(called, exact, Float32Array),
    calledByTrains: packTree(byTrain, exact, Float32Array),
    stations: packTree(servedStations(stationImportance).filter(shown), shown, Float64Array),
  };
}

const servedStations = (importance: Float64Array): number[] =>
  [...importance.keys()].filter((station) => importance[station]! > 0);

/** Of the stations where something calls, busiest first. */
function indexNames(feed: Feed): WordIndex {
  const importance = trafficOf(feed).stationImportance;
  const served = servedStations(importance).sort((a, b) => importance[b]! - importance[a]!);
  const index = stationIndexOf(feed);
  return indexWords(served, (station) => namesOf(feed, index, station));
}

/** A code without a digit is an operator's abbreviation, which could as well be the name of another place. */
function indexPoles({ stops }: Feed): TermTable {
  const poles = new Map<string, number[]>();
  for (let stop = 0; stop < stops.station.length; stop++) {
    const code = stringAt(stops.code, stop);
    if (/\d/.test(code)) addTo(poles, codeKey(code), stop);
  }
  return packTerms(poles);
}
