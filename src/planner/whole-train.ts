import { ONE_VEHICLE_SECONDS } from "../model/connection.ts";
import { serviceName } from "../model/line.ts";
import { SECOND } from "../model/time.ts";
import { actual, type Call, distinctAlerts, type Trip } from "../model/trip.ts";
import { plannedCalls } from "../timetable/live-run.ts";
import type { Run } from "../timetable/router/request.ts";
import { isSameRun } from "./duplicate-trips.ts";
import type { View } from "./feed-index.ts";
import { inwardRuns, type LinkedRun, MOST_PARTS, onwardRuns } from "./linked-runs.ts";
import { nameOfRun, readRun } from "./runs.ts";
import { tripWithContinuations } from "./through-trains.ts";

/* A train that its feed has as several trips, end to end, read as the one run that it is to a traveller. */

/** The run that goes on from where this one ends, under its number or by an inferred join. */
function partAfter(view: View, run: Run): LinkedRun | undefined {
  const links = onwardRuns(view, run);
  if (links.length === 0) return undefined;
  const reader = readRun(view, run);
  const end = reader.callCount - 1;
  const [next, other] = links.filter(({ leave }) => leave === end);
  if (!next || other || next.enter > 0) return undefined;
  const { number } = nameOfRun(view, run);
  const isSameTrain = next.inferred || (number !== undefined && number === nameOfRun(view, next).number);
  const [off, on] = [reader.call(end), readRun(view, next).call(0)];
  const behind = off.arrival && on.departure ? actual(off.arrival) - actual(on.departure) : 0;
  const isBroken = off.cancelled || on.cancelled || behind > ONE_VEHICLE_SECONDS * SECOND;
  return isSameTrain && !isBroken ? next : undefined;
}

function partBefore(view: View, run: Run): Run | undefined {
  const [before, other] = inwardRuns(view, run).filter(({ enter }) => enter === 0);
  const next = before && !other && partAfter(view, before);
  return next && isSameRun(next, run) ? before : undefined;
}

function stationsOf({ feeds }: View, { feed, slot }: Run): number[] {
  const { timetable, stops } = feeds[feed]!.feed;
  return plannedCalls(timetable, slot).nodes.map((node) => stops.station[timetable.nodeStop[node]!]!);
}

/** In order, with the run itself among them. */
export function partsOf(view: View, run: Run): Run[] {
  const parts = [run];
  // Some feeds give every run of a line one number. A vehicle that only comes round again is on its next run.
  const leadsOn = (part: Run, end: 0 | -1) =>
    parts.length < MOST_PARTS && !parts.some((one) => stationsOf(view, one).includes(stationsOf(view, part).at(end)!));
  for (let part = partAfter(view, run); part && leadsOn(part, -1); part = partAfter(view, part)) parts.push(part);
  for (let part = partBefore(view, run); part && leadsOn(part, 0); part = partBefore(view, part)) parts.unshift(part);
  return parts;
}

const asOneCall = (off: Call, on: Call): Call => ({
  ...off,
  ...on,
  ...(on.platform && { plannedPlatform: on.plannedPlatform }),
});

/** It keeps the id and the name of the run that was asked for. */
export function wholeTrain(view: View, run: Run): Trip {
  const parts = partsOf(view, run);
  const trips = parts.map((part) => tripWithContinuations(view, part));
  const [own, last] = [trips[parts.indexOf(run)]!, trips.at(-1)!];
  if (trips.length === 1) return own;

  const calls = trips
    .map((trip) => trip.calls)
    .reduce((all, [on, ...rest]) => [...all.slice(0, -1), asOneCall(all.at(-1)!, on!), ...rest]);
  const joins = trips.slice(1).map((trip, at) => {
    const [before, after] = [serviceName(trips[at]!), serviceName(trip)];
    return {
      stop: trip.calls[0]!.stop.name,
      inferred: partAfter(view, parts[at]!)!.inferred,
      ...(before !== after && { names: { before, after } }),
    };
  });
  const alerts = distinctAlerts(trips.flatMap((trip) => trip.alerts ?? []));
  const throughout = (what: "wheelchair" | "bike") => trips.every((trip) => trip[what] === own[what]);
  return {
    ...own,
    towards: last.towards,
    plannedTowards: last.plannedTowards,
    inferredAt: last.inferredAt,
    wheelchair: throughout("wheelchair") ? own.wheelchair : "unknown",
    bike: throughout("bike") ? own.bike : "unknown",
    doubt: own.doubt ?? trips.find((trip) => trip.doubt)?.doubt,
    alerts: alerts.length > 0 ? alerts : undefined,
    calls,
    joins,
    continuations: trips.flatMap(({ continuations = [] }, at) =>
      continuations.filter(({ ref }) => ref.key !== trips[at + 1]?.ref.key),
    ),
  };
}
