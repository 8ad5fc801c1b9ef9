import { lazyFor } from "../lib/lazy.ts";
import { MODES, type Mode, modesPassing } from "../model/mode.ts";
import type { Place } from "../model/place.ts";
import { metresApart, rankedStations, SAME_SITE_METRES } from "../model/stations.ts";
import type { Traffic } from "../ports/source.ts";
import { modeTrait, patternsAt, type Timetable, TRAINS } from "../timetable/router/timetable.ts";
import { covers, isThin } from "./coverage.ts";
import type { View } from "./feed-index.ts";

/*
 * No feed says what it leaves out. But an operator publishes its own kind of traffic, while an authority that gathers
 * every operator's has the trains and the town's buses together. So only such a feed is trusted, and only where it has
 * both. Several feeds of one kind each prove nothing, since any of them may have a rival.
 */

const traitsOf = (...modes: Mode[]): number => modes.reduce((traits, mode) => traits | modeTrait(mode), 0);

const BUS = traitsOf("bus");
const TOWN_RAIL = traitsOf("metro", "tram");
const LOCAL_TRAINS = traitsOf("regional", "suburban", "rail");
const FAST_TRAINS = traitsOf("high_speed", "long_distance");

/** Fewer runs a day are a stray line, and not that kind of traffic. */
const REGULAR_RUNS = 24;
const AROUND = { metres: 2000, stops: 400 };
/** A railway's own buses keep to its stations. A town's have this many stops away from them. */
const TOWN_BUS_STOPS = 4;
/** No train is of use on a shorter way, and no long-distance train on one below the second. */
const TRAINS_FROM_METRES = 3000;
const FAST_TRAINS_FROM_METRES = 30_000;

const runsByMode = lazyFor(({ patternTraits, patternRuns }: Timetable) =>
  MODES.map(modeTrait).map((trait) => ({
    trait,
    runs: patternRuns.reduce((sum, runs, pattern) => sum + (patternTraits[pattern]! & trait ? runs : 0), 0),
  })),
);

const runsOften = (timetable: Timetable, traits: number): boolean =>
  runsByMode(timetable).reduce((sum, { trait, runs }) => sum + (trait & traits ? runs : 0), 0) >= REGULAR_RUNS;

/** The stops around a place, each with the traits of all that calls there. */
function stopsAround(view: View, place: Place) {
  const { position } = rankedStations(place)[0]!.station;
  return (position ? view.places.near(position, AROUND.metres, AROUND.stops) : []).map(({ feed, stop, metres }) => {
    const { timetable } = view.feeds[feed]!.feed;
    const traits = patternsAt(timetable, stop).reduce((all, pattern) => all | timetable.patternTraits[pattern]!, 0);
    return { feed, stop, metres, traits };
  });
}

/** Whether one feed can be trusted to have all the traffic that may answer a question. */
export function holdsAll(view: View, { places, time, modes = [], extent }: Traffic): boolean {
  const around = places.map((place) => stopsAround(view, place));
  const gaps = places.flatMap((a) => places.map((b) => metresApart(a, b) ?? Infinity));
  const span = extent ? Infinity : Math.max(...gaps);
  const wanted = traitsOf(...modesPassing(modes));

  return view.feeds.some((named, feed) => {
    const own = around.map((stops) => stops.filter((stop) => stop.feed === feed));
    if (own.some((stops) => stops.length === 0) || !covers(named, time) || isThin(named, time)) return false;
    const has = (traits: number) => runsOften(named.feed.timetable, traits);
    const isEverywhere = (traits: number) => own.every((stops) => stops.some((stop) => stop.traits & traits));
    // A town has one metro and one tramway.
    if (!(wanted & ~TOWN_RAIL)) return modes.map(modeTrait).every((trait) => has(trait) && isEverywhere(trait));

    const hasTownBuses = own.every((stops) => {
      const buses = stops.filter(({ traits }) => traits & BUS && !(traits & TRAINS));
      return new Set(buses.map((stop) => view.places.siteOf(stop).name)).size >= TOWN_BUS_STOPS;
    });
    const isStation = own.flat().some(({ traits, metres }) => traits & TRAINS && metres <= SAME_SITE_METRES);
    const needsFastTrains =
      wanted & FAST_TRAINS && (extent === "calling" ? isStation : span >= FAST_TRAINS_FROM_METRES);
    return (
      hasTownBuses &&
      (has(LOCAL_TRAINS) || (span < TRAINS_FROM_METRES && isEverywhere(TOWN_RAIL))) &&
      (!needsFastTrains || has(FAST_TRAINS)) &&
      modes.every((mode) => has(traitsOf(...modesPassing([mode]))))
    );
  });
}
