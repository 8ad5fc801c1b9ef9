import type { TripRef } from "../model/trip.ts";
import type { Run } from "../timetable/router/request.ts";
import { runsOn, slotsOf } from "../timetable/router/timetable.ts";
import { indexOf, stringAt } from "../timetable/strings.ts";
import type { View } from "./atlas.ts";
import type { NamedFeed } from "./catalogue.ts";

export const SOURCE = "feeds";

/** In the feed's own terms, so that it outlives an update of the feed. An extra run has no planned start. */
type RunKey = [feed: string, tripId: string, day: number, start?: number];

export function refOf({ feeds, live }: View, run: Run): TripRef {
  const { name, feed } = feeds[run.feed]!;
  const { slotTrip, slotTime } = feed.timetable;
  const key: RunKey =
    run.slot < 0
      ? [name, live[run.feed]!.picture!.run(run)!.extra!.id, run.day]
      : [name, stringAt(feed.trips.id, slotTrip[run.slot]!), run.day, slotTime[run.slot]!];
  return { source: SOURCE, key: JSON.stringify(key) };
}

/** The feeds that these runs belong to, of those that are still there. */
export function feedsOf({ feeds }: View, refs: readonly TripRef[]): NamedFeed[] {
  const names = refs.map(({ key }) => (JSON.parse(key) as RunKey)[0]);
  return feeds.filter(({ name }) => names.includes(name));
}

export function runOf({ feeds, live }: View, { key }: TripRef): Run | undefined {
  const [name, tripId, day, start] = JSON.parse(key) as RunKey;
  const feed = feeds.findIndex((named) => named.name === name);
  if (feed < 0) return undefined;
  if (start === undefined) {
    const extra = live[feed]?.picture?.runs.find((run) => run.extra?.id === tripId && run.day === day);
    return extra && { feed, slot: extra.slot, day };
  }
  const { trips, timetable } = feeds[feed]!.feed;
  const trip = indexOf(trips.id, trips.byId, tripId);
  if (trip === undefined || !runsOn(timetable, timetable.tripService[trip]!, day)) return undefined;
  const slots = slotsOf(timetable, trip);
  const slot = slots.length === 1 ? slots[0] : slots.find((one) => timetable.slotTime[one] === start);
  return slot === undefined ? undefined : { feed, slot, day };
}
