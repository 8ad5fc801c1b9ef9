import { plannedCalls } from "../../formats/gtfs-realtime/live-run.ts";
import { worthOf } from "../../model/line.ts";
import type { BoardEntry } from "../../model/trip.ts";
import { ALIGHT, BOARD, traitsOf } from "../../timetable/router/timetable.ts";
import type { View } from "../atlas.ts";
import { isSameRun } from "../twins.ts";
import type { StopEvent, StopEventQuery } from "./planned-events.ts";

/** The halts that other feeds would put on this board for the same vehicle. */
export function twinEvents(view: View, { stops, arrivals, avoid }: StopEventQuery, stopEvent: StopEvent): StopEvent[] {
  return view.twinsOf(stopEvent).flatMap(({ run, shared }) => {
    const position = shared.find(([own]) => own === stopEvent.position)?.[1];
    if (position === undefined || view.live[run.feed]?.picture?.run(run)?.hidden) return [];
    const { timetable } = view.feeds[run.feed]!.feed;
    const { nodes, flags } = plannedCalls(timetable, run.slot);
    const isListed =
      position !== (arrivals ? 0 : nodes.length - 1) &&
      flags[position]! & (arrivals ? ALIGHT : BOARD) &&
      !(traitsOf(timetable, run.slot) & avoid) &&
      stops.some(({ feed, stop }) => feed === run.feed && stop === timetable.nodeStop[nodes[position]!]);
    // One run may stand for two portions in another feed, and must not take the place of both.
    const isMutual = view.twinsOf(run).some((twin) => isSameRun(twin.run, stopEvent));
    return isListed && isMutual ? [{ ...run, position, time: stopEvent.time }] : [];
  });
}

/** The copy that says most: by live data of its own, then by what its row shows, then by how far it goes. */
export function bestCopy(
  view: View,
  stopEvents: StopEvent[],
  entryOf: (stopEvent: StopEvent) => BoardEntry,
  arrivals: boolean,
): StopEvent {
  const ranked = stopEvents.map((stopEvent) => {
    const live = view.live[stopEvent.feed]?.picture?.run(stopEvent);
    const { nodes } = plannedCalls(view.feeds[stopEvent.feed]!.feed.timetable, stopEvent.slot);
    const reach = arrivals ? stopEvent.position : nodes.length - stopEvent.position;
    return {
      stopEvent,
      firstHand: Number(live !== undefined && !live.borrowed),
      worth: worthOf(entryOf(stopEvent)),
      reach,
    };
  });
  ranked.sort(
    (a, b) =>
      b.firstHand - a.firstHand || b.worth - a.worth || b.reach - a.reach || a.stopEvent.feed - b.stopEvent.feed,
  );
  return ranked[0]!.stopEvent;
}
