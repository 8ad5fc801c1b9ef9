import type { Place } from "../../../model/place.ts";
import { MINUTE } from "../../../model/time.ts";
import type { PlanQuery } from "../../../ports/source.ts";
import { type Api, MOST_RESULTS, type Parameters, pointParameter, timeParameter } from "./api.ts";
import { stopIdOf } from "./ids.ts";
import { modesParameter } from "./modes.ts";
import { positionOf } from "./stops.ts";

/** MOTIS's own 15 minutes leave many rural addresses without a stop. */
const LONGEST_WALK_SECONDS = 30 * 60;

export function planParameters(query: PlanQuery, api: Api): Parameters {
  const { from, to, time, arriveBy, via, count, modes, maxTransfers, minTransferMinutes, wheelchair, bike } = query;
  const end = (place: Place) => stopIdOf(place.id) ?? pointParameter(positionOf(place, api));
  const walk = (place: Place) => (stopIdOf(place.id) ? undefined : LONGEST_WALK_SECONDS);
  return {
    fromPlace: end(from),
    toPlace: end(to),
    time: timeParameter((arriveBy ? Math.ceil : Math.floor)(time / MINUTE) * MINUTE),
    arriveBy,
    via: via && stopIdOf(via.place.id),
    viaMinimumStay: via?.stayMinutes,
    numItineraries: Math.min(count, MOST_RESULTS),
    transitModes: modesParameter(modes),
    maxTransfers,
    minTransferTime: minTransferMinutes ? Math.ceil(minTransferMinutes) : undefined,
    pedestrianProfile: wheelchair ? "WHEELCHAIR" : undefined,
    // The timetable's own changes know nothing of stairs.
    useRoutedTransfers: wheelchair || undefined,
    requireBikeTransport: bike || undefined,
    maxPreTransitTime: walk(from),
    maxPostTransitTime: walk(to),
    joinInterlinedLegs: false,
    detailedLegs: false,
  };
}
