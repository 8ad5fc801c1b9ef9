import * as z from "zod/v4";
import { notVouchedFor } from "../../../model/service-times.ts";
import type { Call, Moment, Occupancy } from "../../../model/trip.ts";
import type { ResponseContext } from "./read-context.ts";
import { StopRef } from "./read-places.ts";
import { Flag, group, many, Text, Time } from "./xml.ts";

const MomentXml = z
  .object({ TimetabledTime: Time, EstimatedTime: Time.optional() })
  .transform(({ TimetabledTime, EstimatedTime }): Moment => ({ planned: TimetabledTime, expected: EstimatedTime }));

export const CallXml = z.object({
  StopPointRef: StopRef,
  StopPointName: Text,
  /** Holds a code for wheelchair access. */
  NameSuffix: Text.optional(),
  PlannedQuay: Text.optional(),
  EstimatedQuay: Text.optional(),
  ServiceArrival: MomentXml.optional(),
  ServiceDeparture: MomentXml.optional(),
  NotServicedStop: Flag,
  RequestStop: Flag,
  NoBoardingAtStop: Flag,
  NoAlightingAtStop: Flag,
  ExpectedDepartureOccupancy: many(
    group({ FareClass: z.string().optional(), OccupancyLevel: z.string().optional() }),
  ).optional(),
});
export type CallXml = z.infer<typeof CallXml>;

const OCCUPANCY = new Map<string | undefined, Occupancy>([
  ["empty", "many_seats"],
  ["manySeatsAvailable", "many_seats"],
  ["fewSeatsAvailable", "few_seats"],
  ["standingRoomOnly", "standing_only"],
  ["standingAvailable", "standing_only"],
  ["crushedStandingRoomOnly", "full"],
  ["full", "full"],
]);

/** `8D-F` is a part of track 8, and `43/44` is either of two. */
const tracksOf = (quay: string): string[] => quay.split("/").map((track) => /^\d+/.exec(track)?.[0] ?? track);

function platforms({ PlannedQuay: planned, EstimatedQuay: estimated }: CallXml) {
  const moved = planned && estimated && !tracksOf(estimated).some((track) => tracksOf(planned).includes(track));
  return { platform: estimated || planned || undefined, plannedPlatform: moved ? planned : undefined };
}

export function toCall(xml: CallXml, service: { UndefinedDelay?: true }, context: ResponseContext): Call {
  const load = xml.ExpectedDepartureOccupancy?.find(({ FareClass }) => FareClass !== "firstClass");
  const call: Call = {
    stop: context.stop(xml.StopPointRef, xml.StopPointName),
    arrival: xml.ServiceArrival,
    departure: xml.ServiceDeparture,
    ...platforms(xml),
    cancelled: xml.NotServicedStop,
    noBoarding: xml.NoBoardingAtStop,
    noAlighting: xml.NoAlightingAtStop,
    onRequest: xml.RequestStop && "driver",
    occupancy: OCCUPANCY.get(load?.OccupancyLevel),
  };
  return service.UndefinedDelay ? notVouchedFor(call) : call;
}
