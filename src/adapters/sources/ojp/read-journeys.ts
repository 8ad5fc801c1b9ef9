import * as z from "zod/v4";
import { heldChange } from "../../../model/connection.ts";
import { durationOf, type Journey, type Leg, type Ride, walkOf } from "../../../model/journey.ts";
import { type Place, stationOf } from "../../../model/place.ts";
import { withSoundTimes } from "../../../model/service-times.ts";
import { isCancelled } from "../../../model/status.ts";
import { MINUTE, SECOND } from "../../../model/time.ts";
import type { Moment } from "../../../model/trip.ts";
import { rowsOf } from "../../http/lenient.ts";
import { SWISS_ZONE } from "./coverage.ts";
import { CallXml, toCall } from "./read-call.ts";
import { type ResponseContext, toContext } from "./read-context.ts";
import { GeoPosition, pointAt, StopRef } from "./read-places.ts";
import { ServiceXml, toService } from "./read-service.ts";
import { SHORTEST_CHANGE_MINUTES } from "./requests.ts";
import { Duration, Flag, group, many, Text, Time } from "./xml.ts";

const End = z.object({
  StopPointRef: StopRef.optional(),
  StopPlaceRef: StopRef.optional(),
  GeoPosition,
  Name: Text.default(""),
});
const OnFoot = z.object({
  TransferType: many(z.string()),
  LegStart: End,
  LegEnd: End,
  Duration,
  Length: z.string().optional(),
  // Anything else, such as a taxi on demand, must not be shown as a walk.
  Service: z.object({ PersonalMode: z.literal("foot") }).optional(),
});
const Timed = z.object({ LegBoard: CallXml, LegIntermediate: many(CallXml), LegAlight: CallXml, Service: ServiceXml });
const LegXml = z.object({
  TimedLeg: Timed.optional(),
  TransferLeg: OnFoot.optional(),
  ContinuousLeg: OnFoot.optional(),
});
const Result = z.object({ Trip: z.object({ StartTime: Time, Infeasible: Flag, Leg: many(LegXml) }) });
const Delivery = group({ TripResponseContext: z.unknown().optional(), TripResult: many(z.unknown()) });
type OnFoot = z.infer<typeof OnFoot>;

function toRide(
  { LegBoard, LegIntermediate, LegAlight, Service }: z.infer<typeof Timed>,
  context: ResponseContext,
): Ride {
  const [from, to] = [toCall(LegBoard, Service, context), toCall(LegAlight, Service, context)];
  if (!from.departure || !to.arrival) throw new Error("A ride needs both its times.");
  return {
    kind: "ride",
    ...toService(Service, context, [LegBoard, LegAlight]),
    from: { ...from, departure: from.departure },
    to: { ...to, arrival: to.arrival },
    stops: LegIntermediate.map((call) => toCall(call, Service, context)),
  };
}

function toEnd(
  { StopPointRef, StopPlaceRef, GeoPosition, Name }: z.infer<typeof End>,
  context: ResponseContext,
): Place {
  const ref = StopPointRef ?? StopPlaceRef;
  if (ref) return context.stop(ref, Name);
  if (GeoPosition) return pointAt(GeoPosition, Name, "address");
  // A town that was asked for by its reference comes back with nothing but a name.
  if (Name) return { id: Name, name: Name, kind: "city", zone: SWISS_ZONE };
  throw new Error("A walk needs both its ends.");
}

function toWalk(xml: OnFoot, departure: Moment, context: ResponseContext): Leg {
  // A length of 0 means that it was not measured.
  const metres = Number(xml.Length) || undefined;
  return walkOf(toEnd(xml.LegStart, context), toEnd(xml.LegEnd, context), departure, xml.Duration, metres);
}

/** Guaranteed, or protected, which is "specially monitored and usually kept". */
const isHeld = ({ TransferType }: OnFoot): boolean => TransferType.some((type) => type.endsWith("Connection"));

/**
 * A change within a station is a leg only if it takes longer than usual, which checking a journey needs to know.
 * The duration of a guaranteed connection is the whole wait, and says nothing of the way.
 */
function isPlainChange(change: OnFoot, { from, to }: Leg): boolean {
  const { TransferType, Duration } = change;
  const isOneStation = stationOf(from.stop) === stationOf(to.stop);
  return TransferType.length > 0 && isOneStation && (isHeld(change) || Duration <= SHORTEST_CHANGE_MINUTES * MINUTE);
}

function toJourney(trip: z.infer<typeof Result>["Trip"], context: ResponseContext): Journey {
  const steps = trip.Leg.map(({ TimedLeg, TransferLeg, ContinuousLeg }) => {
    const step = TimedLeg ? toRide(TimedLeg, context) : (TransferLeg ?? ContinuousLeg);
    if (!step) throw new Error("A leg of an unknown kind.");
    return step;
  });
  const legs: Leg[] = [];
  let stayAboard: true | undefined;
  let waits = false;
  for (const step of steps) {
    if ("kind" in step) {
      const before = legs.findLast((leg) => leg.kind === "ride");
      const walks = legs.slice(before && legs.indexOf(before)).filter((leg) => leg.kind === "walk");
      const changeTime = waits && before && heldChange(before, step, durationOf(walks) / SECOND);
      legs.push({ ...step, stayAboard, ...(changeTime && { changeTime }) });
      [stayAboard, waits] = [undefined, false];
    } else if (step.TransferType.some((type) => type === "remainInVehicle" || type === "changeWithinVehicle")) {
      stayAboard = true;
    } else {
      const walk = toWalk(step, legs.at(-1)?.to.arrival ?? { planned: trip.StartTime }, context);
      waits ||= isHeld(step);
      if (!isPlainChange(step, walk)) legs.push(walk);
    }
  }
  const [first, ...rest] = legs;
  if (!first) throw new Error("A journey needs a leg.");
  return withSoundTimes({ legs: [first, ...rest] });
}

export function readJourneys(xml: unknown, language?: string): { rows: Journey[]; unreadable: number } {
  const delivery = Delivery.parse(xml);
  const context = toContext(delivery.TripResponseContext, language);
  const { rows, unreadable } = rowsOf(delivery.TripResult, (row) => {
    const { Trip } = Result.parse(row);
    const journey = toJourney(Trip, context);
    // One that cannot be made, and does not show why, would pass for a good one.
    return Trip.Infeasible && !isCancelled(journey) ? [] : [journey];
  });
  return { rows: rows.flat(), unreadable };
}
