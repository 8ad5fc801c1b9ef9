import type { Ride } from "../model/journey.ts";
import { serviceName } from "../model/line.ts";
import type { BoardEntry, Continuation, Trip } from "../model/trip.ts";
import type { Run, Stage } from "../timetable/router/request.ts";
import { furthestPart } from "./boards/onward.ts";
import { isSameRun } from "./duplicate-trips.ts";
import type { View } from "./feed-index.ts";
import { type LinkedRun, onwardRuns } from "./linked-runs.ts";
import { type RunReader, readRun, tripOf } from "./runs.ts";
import { isWithinTrain } from "./twin-trips.ts";

/* What a traveller is told of a vehicle that runs as several trips. */

/** The link by which someone stays aboard from one call to another. */
export const linkBetween = (view: View, from: Run, leave: number, to: Run, enter: number): LinkedRun | undefined =>
  onwardRuns(view, from).find((link) => isSameRun(link, to) && link.leave === leave && link.enter === enter);

/** The links by which a part of the train goes another way than the rest. Trips that leave together do not part. */
function partings(view: View, links: readonly LinkedRun[], reader: RunReader): LinkedRun[] {
  const wayFrom = (one: RunReader, position: number) =>
    `${one.moment(2 * position + 1).planned} ${one.stopAt(position + 1)}`;
  const waysAt = (position: number) => [
    ...(position < reader.callCount - 1 ? [wayFrom(reader, position)] : []),
    ...links.filter(({ leave }) => leave === position).map((link) => wayFrom(readRun(view, link), link.enter)),
  ];
  const isSoleWayOn = links.length === 1 && links[0]!.leave === reader.callCount - 1;
  return isSoleWayOn ? [] : links.filter(({ leave }) => new Set(waysAt(leave)).size > 1);
}

/** For the ride of one stage, between the stages before and after it. */
export function joinsOfRide(
  view: View,
  reader: RunReader,
  [before, stage, next]: readonly [Stage | undefined, Stage, Stage | undefined],
): Pick<Ride, "inferredJoin" | "coupled" | "division"> {
  const link = before && stage.stayAboard ? linkBetween(view, before, before.alight, stage, stage.board) : undefined;
  const lastAboard = next?.stayAboard ? stage.alight : stage.alight - 1;
  const [leave] = partings(view, onwardRuns(view, stage), reader)
    .map((parting) => parting.leave)
    .filter((position) => position > stage.board && position <= lastAboard)
    .sort((a, b) => b - a);
  const part = () => (leave === stage.alight ? readRun(view, next!).service(next!.board) : reader.service(leave!));
  return {
    ...(link?.inferred && { inferredJoin: true }),
    ...(before && !stage.stayAboard && isWithinTrain(view, before, stage) && { coupled: true }),
    ...(leave !== undefined && { division: { stop: reader.call(leave).stop.name, towards: part().towards } }),
  };
}

export function tripWithContinuations(view: View, run: Run): Trip {
  const continuations = continuationsOf(view, run, 0);
  return { ...tripOf(view, run), ...(continuations.length > 0 && { continuations }) };
}

function continuationsOf(view: View, run: Run, after: number): Continuation[] {
  const links = onwardRuns(view, run).filter(({ leave }) => leave > after);
  if (links.length === 0) return [];
  const reader = readRun(view, run);
  const parting = partings(view, links, reader);
  return links.map((link) => {
    const next = readRun(view, link);
    const { ref, towards, ...name } = next.service(link.enter);
    return {
      ref,
      line: serviceName(name),
      towards,
      stop: reader.call(link.leave).stop.name,
      arrival: reader.moment(2 * link.leave).planned,
      departure: next.moment(2 * link.enter + 1).planned,
      ...(parting.includes(link) && { isPortion: true }),
      ...(link.inferred && { inferred: true }),
    };
  });
}

/** For a row of a departure board: the parts of the train that go elsewhere than it is signed. */
export function portionsOf(view: View, run: Run, position: number, signed?: string): Pick<BoardEntry, "portions"> {
  const links = onwardRuns(view, run);
  if (links.length === 0 || partings(view, links, readRun(view, run)).length === 0) return {};
  const portions = continuationsOf(view, run, position).filter((one) => one.isPortion && one.towards !== signed);
  return portions.length > 0 ? { portions } : {};
}

/** For a row of an arrival board: where a train that its feed has cut really set out, if this part starts as planned. */
export function originBefore(view: View, run: Run, start: number): Pick<BoardEntry, "origin" | "inferredAt"> {
  const first = start === 0 && furthestPart(view, run, -1);
  if (!first) return { inferredAt: undefined };
  const reader = readRun(view, first);
  return { origin: reader.call(Math.max(0, reader.first)).stop.name, inferredAt: readRun(view, run).call(0).stop.name };
}
