import * as z from "zod/v4";
import type { Notice } from "../../../model/notice.ts";
import { MINUTE } from "../../../model/time.ts";
import type { Reachable, ReachQuery } from "../../../ports/source.ts";
import { type Api, type Found, get, Id, pointParameter, readRows, timeParameter } from "./api.ts";
import { stopIdOf } from "./ids.ts";
import { Location, toPlace } from "./location.ts";
import { modesParameter } from "./modes.ts";
import { nearestStop, positionOf, unknownStop } from "./stops.ts";

const Reply = z.object({ all: z.array(z.unknown()) });
const Row = z.object({
  place: Location.extend({ stopId: Id, importance: z.number().nullish() }),
  duration: z.number().min(0),
  /** The number of rides. */
  k: z.int().min(0),
});

function readStation(row: unknown): Reachable {
  const { place, duration, k } = Row.parse(row);
  return {
    place: toPlace({ ...place, stopId: place.parentId || place.stopId, parentId: undefined }),
    minutes: duration,
    transfers: Math.max(0, k - 1),
    importance: place.importance ?? undefined,
  };
}

export async function reach(query: ReachQuery, api: Api): Promise<Found<Reachable[]>> {
  const { origin, time, maxMinutes, maxTransfers, modes, passes } = query;
  const stopId = stopIdOf(origin.id);
  const parameters = {
    one: stopId ?? pointParameter(positionOf(origin, api)),
    // On the minute, so that a repeated question finds its reply in the cache.
    time: timeParameter(Math.ceil(time / MINUTE) * MINUTE),
    maxTravelTime: maxMinutes,
    maxTransfers,
    transitModes: modesParameter(modes),
  };
  const found = await get(api, "oneToAll", parameters, (body) => readRows(Reply.parse(body).all, readStation));
  if (!found) throw unknownStop([origin], api);
  // MOTIS answers for a point far from all its stops as it does for a day without trains.
  if (found.value.length === 0 && !stopId) await nearestStop(origin, api);

  const stations = new Map<string, Reachable>();
  for (const row of found.value.toSorted((a, b) => a.minutes - b.minutes || a.transfers - b.transfers)) {
    if (row.minutes <= maxMinutes && !stations.has(row.place.id)) stations.set(row.place.id, row);
  }
  const unheeded: Notice = { code: "reach_without_passes", source: api.name };
  return { value: [...stations.values()], notes: [...found.notes, ...(passes?.length ? [unheeded] : [])] };
}
