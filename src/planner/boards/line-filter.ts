import { lazyFor } from "../../lib/lazy.ts";
import { lineMatcher } from "../../model/line.ts";
import { isOfKind, vehicleNamedIn } from "../../model/vehicle-words.ts";
import type { Feed } from "../../timetable/feed.ts";
import { patternsAt } from "../../timetable/router/timetable.ts";
import { stringAt } from "../../timetable/strings.ts";
import type { View } from "../feed-index.ts";
import { nameOf, type TripName } from "../naming.ts";
import type { StopAt } from "../places/stations.ts";

const firstTripOf = ({ timetable: { slotTrip, slotStart } }: Feed, pattern: number): number =>
  slotTrip[slotStart[pattern]!]!;

/** A trip of each route. */
const samplesOf = lazyFor((feed: Feed) => [
  ...new Map(Array.from(feed.timetable.patternRoute, (route, pattern) => [route, firstTripOf(feed, pattern)])).values(),
]);

function tripsAt(feed: Feed, stop: number): number[] {
  return Array.from(patternsAt(feed.timetable, stop), (one) => firstTripOf(feed, one));
}

const operatorOf = ({ routes, trips }: Feed, trip: number): string => stringAt(routes.operator, trips.route[trip]!);

/**
 * Whether a trip is of the line that someone typed. "Bus 3" may be a trolleybus, but not where there is a bus 3 too:
 * among the lines of those who serve the `stops`, or without any, in all the feeds.
 */
export function lineFilter({ feeds }: View, line: string, stops?: readonly StopAt[]): (name: TripName) => boolean {
  const isLine = lineMatcher(line);
  const kind = vehicleNamedIn(line);
  if (!kind) return isLine;
  const isVeryLine = (name: TripName) => isOfKind(name, kind) && isLine(name);
  const hasVeryLine = feeds.some(({ feed }, index) => {
    const own = stops?.filter((at) => at.feed === index);
    if (own?.length === 0) return false;
    const operators =
      own && new Set(own.flatMap(({ stop }) => tripsAt(feed, stop).map((one) => operatorOf(feed, one))));
    return samplesOf(feed).some(
      (trip) => isVeryLine(nameOf(feed, trip)) && (operators?.has(operatorOf(feed, trip)) ?? true),
    );
  });
  return hasVeryLine ? isVeryLine : isLine;
}
