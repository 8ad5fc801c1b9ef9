import { isTrain, MODES, type Mode } from "../../model/mode.ts";
import { metresBetween, type Position } from "../../model/place.ts";
import type { RailTraffic } from "../../ports/source.ts";
import type { Feed } from "../../timetable/feed.ts";
import { ALIGHT, BOARD, type Timetable } from "../../timetable/router/timetable.ts";
import type { StopPositions } from "../../timetable/router/walking.ts";

export interface Traffic {
  /** Weighted calls a day at each stop. Zero where nobody can get on or off. */
  importance: Float32Array;
  /** 1 at each stop where a train calls, and at its station. */
  trains: Uint8Array;
  /** The parts of `importance` that are long-distance trains, and trains that start or end there. */
  longDistance: Float32Array;
  terminating: Float32Array;
}

/** Many feeds call every train just a train, so the length of its run has to tell an express from a local one. */
const LONG_RUN_METRES = 150_000;
const LONG_DISTANCE = 30;

function weightOf(mode: Mode, runMetres: number): number {
  if (!isTrain(mode)) return mode === "metro" ? 2 : 1;
  if (mode === "suburban") return 3;
  return mode === "rail" || mode === "regional" ? (runMetres > LONG_RUN_METRES ? LONG_DISTANCE : 5) : LONG_DISTANCE;
}

export function positionOf({ stopLat, stopLon }: StopPositions, stop: number): Position | undefined {
  // Five decimals are a metre, and all that a 32-bit float holds.
  const [lat, lon] = [Math.round(stopLat[stop]! * 1e5) / 1e5, Math.round(stopLon[stop]! * 1e5) / 1e5];
  return Number.isNaN(lat + lon) ? undefined : { lat, lon };
}

export function measureTraffic({ timetable, trips, stops, about }: Feed): Traffic {
  const { slotStart, slotTrip, tripService, callStart, callNode, callFlags, nodeStop } = timetable;
  const importance = new Float32Array(stops.station.length);
  const trains = new Uint8Array(stops.station.length);
  const longDistance = new Float32Array(stops.station.length);
  const terminating = new Float32Array(stops.station.length);
  const days = daysOfServices(timetable);
  const period = about.lastDay - about.firstDay + 1;

  for (let pattern = 0; pattern < timetable.patternRoute.length; pattern++) {
    let runs = 0;
    for (let slot = slotStart[pattern]!; slot < slotStart[pattern + 1]!; slot++) {
      runs += days[tripService[slotTrip[slot]!]!] ?? 0;
    }
    if (!runs) continue;
    const [first, end] = [callStart[pattern]!, callStart[pattern + 1]!];
    const from = positionOf(timetable, nodeStop[callNode[first]!]!);
    const to = positionOf(timetable, nodeStop[callNode[end - 1]!]!);
    const mode = MODES[trips.mode[slotTrip[slotStart[pattern]!]!]!]!;
    const each = weightOf(mode, from && to ? metresBetween(from, to) : 0);
    const weight = (each * runs) / period;
    const byTrain = isTrain(mode);
    for (let call = first; call < end; call++) {
      if (!(callFlags[call]! & (BOARD | ALIGHT))) continue;
      const stop = nodeStop[callNode[call]!]!;
      importance[stop]! += weight;
      if (!byTrain) continue;
      trains[stop] = trains[stops.station[stop]!] = 1;
      if (each === LONG_DISTANCE) longDistance[stop]! += weight;
      if (call === first || call === end - 1) terminating[stop]! += weight;
    }
  }
  return { importance, trains, longDistance, terminating };
}

/** At all of a station's members. Undefined where no train calls. */
export function railTraffic(traffic: Traffic, members: readonly number[]): RailTraffic | undefined {
  if (!members.some((stop) => traffic.trains[stop])) return undefined;
  const total = (calls: Float32Array) => members.reduce((sum, stop) => sum + calls[stop]!, 0);
  return { longDistance: total(traffic.longDistance), terminating: total(traffic.terminating) };
}

function daysOfServices({ serviceDays, serviceStart, serviceFirstDay }: Timetable): Int32Array {
  return serviceFirstDay.map((_, service) => {
    let days = 0;
    for (let byte = serviceStart[service]!; byte < serviceStart[service + 1]!; byte++) {
      for (let bits = serviceDays[byte]!; bits; bits &= bits - 1) days++;
    }
    return days;
  });
}
