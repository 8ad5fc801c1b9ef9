import { quoted } from "../../lib/text.ts";
import type { Call, Moment } from "../../model/trip.ts";
import { restrictionsAt } from "../shapes/call.ts";
import { type Frame, momentText } from "./times.ts";
import { joined, platformText } from "./words.ts";

/** Where a ride begins or ends. */
export const callText = (call: Call, moment: Moment, frame: Frame): string =>
  `${momentText(moment, call.stop.zone, frame)} ${stopText(call)}`;

/** A stop on the way, with both its times if they differ. */
export function tripStopText(call: Call, frame: Frame): string {
  const [arrival, departure] = [call.arrival, call.departure].map(
    (moment) => moment && momentText(moment, call.stop.zone, frame),
  );
  const leaves = arrival && departure && arrival !== departure && `leaves ${departure}`;
  return joined([joined([arrival ?? departure, stopText(call)], " "), leaves, ...restrictionsAt(call)]);
}

const stopText = (call: Call): string =>
  joined([quoted(call.stop.name), platformText(call), call.cancelled && "STOP CANCELLED"]);
