import { plannedCalls } from "../../formats/gtfs-realtime/live-run.ts";
import { worthOf } from "../../model/line.ts";
import type { BoardEntry } from "../../model/trip.ts";
import { ALIGHT, BOARD, traitsOf } from "../../timetable/router/timetable.ts";
import type { View } from "../atlas.ts";
import { isSameRun } from "../twins.ts";
import type { Halt, HaltQuery } from "./halts.ts";

/** The halts that other feeds would put on this board for the same vehicle. */
export function twinHalts(view: View, { stops, arrivals, avoid }: HaltQuery, halt: Halt): Halt[] {
  return view.twinsOf(halt).flatMap(({ run, shared }) => {
    const position = shared.find(([own]) => own === halt.position)?.[1];
    if (position === undefined || view.live[run.feed]?.picture?.run(run)?.hidden) return [];
    const { timetable } = view.feeds[run.feed]!.feed;
    const { nodes, flags } = plannedCalls(timetable, run.slot);
    const isListed =
      position !== (arrivals ? 0 : nodes.length - 1) &&
      flags[position]! & (arrivals ? ALIGHT : BOARD) &&
      !(traitsOf(timetable, run.slot) & avoid) &&
      stops.some(({ feed, stop }) => feed === run.feed && stop === timetable.nodeStop[nodes[position]!]);
    // One run may stand for two portions in another feed, and must not take the place of both.
    const isMutual = view.twinsOf(run).some((twin) => isSameRun(twin.run, halt));
    return isListed && isMutual ? [{ ...run, position, time: halt.time }] : [];
  });
}

/** The copy that says most: by live data of its own, then by what its row shows, then by how far it goes. */
export function bestCopy(view: View, halts: Halt[], entryOf: (halt: Halt) => BoardEntry, arrivals: boolean): Halt {
  const ranked = halts.map((halt) => {
    const live = view.live[halt.feed]?.picture?.run(halt);
    const { nodes } = plannedCalls(view.feeds[halt.feed]!.feed.timetable, halt.slot);
    const reach = arrivals ? halt.position : nodes.length - halt.position;
    return { halt, firstHand: Number(live !== undefined && !live.borrowed), worth: worthOf(entryOf(halt)), reach };
  });
  ranked.sort(
    (a, b) => b.firstHand - a.firstHand || b.worth - a.worth || b.reach - a.reach || a.halt.feed - b.halt.feed,
  );
  return ranked[0]!.halt;
}
