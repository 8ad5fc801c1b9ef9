import type { Ride } from "../../core/journey.ts";
import type { Needs } from "../../core/source.ts";
import type { Call } from "../../core/trip.ts";
import { neededSeconds } from "../../router/interchange.ts";
import { FORBIDDEN } from "../../router/timetable.ts";
import type { View } from "./atlas.ts";
import { changeNeedsOf } from "./filters.ts";
import { onwardRuns } from "./onward.ts";
import { runOf } from "./refs.ts";
import { readRun } from "./runs.ts";
import { isSameRun } from "./twins.ts";

/** What the router allows for the change between two rides. */
export function changeSeconds(view: View, before: Ride, after: Ride, { wheelchair, bike }: Needs): number | undefined {
  const from = locate(view, before, before.to, "arrival");
  const to = locate(view, after, after.from, "departure");
  if (!from || !to) return undefined;
  const goesOn = onwardRuns(view, from.run).some((next) => isSameRun(next, to.run));
  if (goesOn && from.isEnd && to.isEnd) return 0;

  const { nodeStop, changeStart, changeTo, changeSeconds: general, changeStepFree } = view.network();
  const first = changeStart[nodeStop[from.node]!]!;
  const change = changeTo.subarray(first, changeStart[nodeStop[from.node]! + 1]).indexOf(nodeStop[to.node]!);
  if (change < 0) return undefined;
  const usual = view.rules()(from.node, to.node, general[first + change]!);
  const seconds = neededSeconds(usual, changeStepFree[first + change]!, changeNeedsOf({ wheelchair, bike }));
  return seconds >= FORBIDDEN ? Infinity : seconds;
}

function locate(view: View, { ref }: Ride, wanted: Call, event: "arrival" | "departure") {
  const run = runOf(view, ref);
  if (!run) return undefined;
  const reader = readRun(view, run);
  const stationOf = ({ stop }: Call) => stop.stationId ?? stop.id;
  for (let position = 0; position < reader.callCount; position++) {
    const call = reader.call(position);
    if (call[event]?.planned !== wanted[event]?.planned || stationOf(call) !== stationOf(wanted)) continue;
    const isEnd = position === (event === "arrival" ? reader.callCount - 1 : 0);
    return { run, isEnd, node: view.network().firstNode[run.feed]! + reader.nodeAt(position) };
  }
  return undefined;
}
