import * as z from "zod/v4";
import type { Instant } from "../../../model/time.ts";
import type { Call, Moment } from "../../../model/trip.ts";
import { Notices } from "./alerts.ts";
import { Flag, Text, Time, Word } from "./api.ts";
import { Location, toPlace } from "./location.ts";

export const MotisCall = z.object({
  ...Location.shape,
  arrival: Time.nullish(),
  departure: Time.nullish(),
  scheduledArrival: Time.nullish(),
  scheduledDeparture: Time.nullish(),
  arrivalTimestampReason: Word,
  departureTimestampReason: Word,
  track: Text,
  scheduledTrack: Text,
  pickupType: Word,
  dropoffType: Word,
  cancelled: Flag,
  alerts: Notices,
});
export type MotisCall = z.infer<typeof MotisCall>;

/** What MOTIS says of the whole run. */
interface Running {
  realTime?: boolean | null;
  cancelled?: boolean | null;
}

/** Some feeds write `Gl.13` for platform 13. */
const platformOf = (track: string | undefined): string | undefined =>
  track?.replace(/^(?:Gl\.|Gleis|Voie|Binario|Spoor|Platform) ?(?=\d)/i, "");

function momentOf(planned?: Instant | null, expected?: Instant | null, isLive = false): Moment | undefined {
  if (!planned) return undefined;
  return isLive && expected ? { planned, expected } : { planned };
}

export function toCall(call: MotisCall, run: Running): Call {
  const cancelled = call.cancelled || run.cancelled || undefined;
  // Without live data MOTIS repeats the planned time, which must not read as "on time".
  const isLive = (reason?: string | null) => run.realTime === true && !cancelled && reason !== "NO_RT_DATA";
  // A cancellation forbids boarding and alighting too, and is the better thing to tell.
  const isForbidden = (type?: string | null) => (type === "NOT_ALLOWED" && !cancelled) || undefined;
  const planned = platformOf(call.scheduledTrack);
  const platform = platformOf(call.track) ?? planned;
  return {
    stop: toPlace(call),
    arrival: momentOf(call.scheduledArrival, call.arrival, isLive(call.arrivalTimestampReason)),
    departure: momentOf(call.scheduledDeparture, call.departure, isLive(call.departureTimestampReason)),
    platform,
    plannedPlatform: planned === platform ? undefined : planned,
    cancelled,
    noBoarding: isForbidden(call.pickupType),
    noAlighting: isForbidden(call.dropoffType),
  };
}

/** A stop's notices count while the vehicle is there, as planned or as expected. */
export const noticesAt = (call: MotisCall) => ({
  name: toPlace(call).name,
  alerts: call.alerts,
  times: [call.scheduledArrival, call.arrival, call.scheduledDeparture, call.departure].flatMap((time) => time || []),
});
