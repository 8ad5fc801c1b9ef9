import { writeFileSync } from "node:fs";
import { join } from "node:path";
import bindings from "gtfs-realtime-bindings";
import { scratchFolder } from "./scratch.ts";

const { FeedMessage } = bindings.transit_realtime;

export const secondsOf = (time) => new Date(time).getTime() / 1000;

/** A GTFS-Realtime message made at `time`. Updates and alerts are as in the specification, with enums by name. */
export function realtime(time, { tripUpdates = [], vehicles = [], alerts = [] }) {
  const entities = [
    ...tripUpdates.map((tripUpdate) => ({ tripUpdate })),
    ...vehicles.map((vehicle) => ({ vehicle })),
    ...alerts.map((alert) => ({ alert })),
  ];
  const header = { gtfsRealtimeVersion: "2.0", timestamp: Math.floor(secondsOf(time)) };
  const entity = entities.map((content, index) => ({ id: String(index), ...content }));
  return FeedMessage.encode(FeedMessage.fromObject({ header, entity })).finish();
}

/** Writes such a message for `perron feeds add --realtime`, and gives its path. */
export function realtimeFile(time, content, path = join(scratchFolder(), "live.pb")) {
  writeFileSync(path, realtime(time, content));
  return path;
}

/** An update that makes a trip this many minutes late from its first call on. */
export const late = (tripId, minutes) => ({
  trip: { tripId },
  stopTimeUpdate: [{ stopSequence: 1, departure: { delay: minutes * 60 } }],
});
