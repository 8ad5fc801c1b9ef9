import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import { departureOf, type Journey, type Leg, ridesOf } from "../../../model/journey.ts";
import type { Mode } from "../../../model/mode.ts";
import { type Instant, instantIn, isoTime } from "../../../model/time.ts";
import type { Call } from "../../../model/trip.ts";
import { rowsOf } from "../../http/lenient.ts";
import { type Conversation, Id, listOf, NAME, send, UNCACHED, ZONE } from "./api.ts";
import { station } from "./stations.ts";

export interface SbbTrip {
  id: string;
  journey: Journey;
}

const Stop = z.object({
  // The specification's schema has an object here, and its example a number.
  id2: z.union([Id, z.object({ value: Id }).transform(({ value }) => value)]),
  name: z.string(),
  departureDateTime: z.string().optional(),
  arrivalDateTime: z.string().optional(),
  stopStatus: z.string().optional(),
});

const Product = z.object({
  name: z.string().optional(),
  categoryShortForm: z.string().optional(),
  number: z.string().optional(),
  vehicleType: z.string().optional(),
});

const Segment = z.object({
  type: z.string(),
  stops: z.array(Stop),
  transportProduct: Product.default({}),
  direction: z.string().optional(),
  cancelled: z.boolean().optional(),
});

const Trip = z.object({
  tripId: z.string().min(1),
  valid: z.boolean().optional(),
  searchHint: z.string().optional(),
  segments: z.array(Segment),
});

/** Those that can be ridden, from `time` on, earliest first. */
export function findTrips(conversation: Conversation, from: string, to: string, time: Instant): Promise<SbbTrip[]> {
  const local = isoTime(time, ZONE);
  const trips = send(conversation, {
    method: "GET",
    path: "/api/trips",
    query: { originId: from, destinationId: to, date: local.slice(0, 10), time: local.slice(11, 16) },
    readOnly: UNCACHED,
    read: (reply) =>
      rowsOf(listOf(reply), (row) => {
        const trip = Trip.parse(row);
        return isAsAsked(trip, from, to) ? [{ id: trip.tripId, journey: journeyOf(trip) }] : [];
      }).rows.flat(),
  });
  const leaves = ({ journey }: SbbTrip) => departureOf(journey).planned;
  return trips.then((all) =>
    all
      .filter((trip) => leaves(trip) >= time && ridesOf(trip.journey).length > 0)
      .sort((a, b) => leaves(a) - leaves(b)),
  );
}

function isAsAsked({ valid, searchHint, segments }: z.infer<typeof Trip>, from: string, to: string): boolean {
  const isBroken = segments.some(
    ({ cancelled, stops }) => cancelled || [stops[0], stops.at(-1)].some((stop) => stop?.stopStatus === "CANCELLED"),
  );
  // With a hint, SBB may have searched between other stations.
  const isElsewhere = searchHint && (segments[0]?.stops[0]?.id2 !== from || segments.at(-1)?.stops.at(-1)?.id2 !== to);
  return valid !== false && !isBroken && !isElsewhere;
}

function journeyOf({ segments }: z.infer<typeof Trip>): Journey {
  const [first, ...rest] = segments.flatMap(legOf);
  if (!first) throw new Error("A trip has no legs.");
  return { legs: [first, ...rest] };
}

function legOf({ type, stops, transportProduct: product, direction }: z.infer<typeof Segment>): Leg[] {
  const calls = stops.map(callOf);
  const [start, end] = [calls[0], calls.at(-1)];
  const isRide = type === "PUBLIC_JOURNEY";
  if (!start?.departure || !end?.arrival) {
    if (isRide) throw new Error("A ride has no times.");
    return [];
  }
  const from = { stop: start.stop, departure: start.departure };
  const to = { stop: end.stop, arrival: end.arrival };
  if (!isRide) return [{ kind: "walk", from, to }];
  const number = product.number && plainText(product.number, 20);
  // The name can end in the train's number: "IC 1 517".
  const words = plainText(product.name ?? product.categoryShortForm ?? "", 40).split(" ");
  const line = (words.length > 2 && words.at(-1) === number ? words.slice(0, -1) : words).join(" ");
  return [
    {
      kind: "ride",
      ref: { source: NAME, key: `${from.stop.id} ${from.departure.planned} ${number ?? line}` },
      mode: modeOf(product),
      line,
      ...(number && { number }),
      ...(direction && { towards: plainText(direction) }),
      from,
      to,
      stops: calls.slice(1, -1),
    },
  ];
}

const callOf = ({ id2, name, arrivalDateTime, departureDateTime }: z.infer<typeof Stop>): Call => ({
  stop: station(id2, name),
  ...(arrivalDateTime && { arrival: { planned: instantIn(arrivalDateTime, ZONE) } }),
  ...(departureDateTime && { departure: { planned: instantIn(departureDateTime, ZONE) } }),
});

const VEHICLES = new Map<string, Mode>([
  ["TRAIN", "rail"],
  ["COG_RAILWAY", "rail"],
  ["METRO", "metro"],
  ["TRAMWAY", "tram"],
  ["BUS", "bus"],
  ["BOAT", "ferry"],
  ["CABLE", "cable"],
  ["CHAIRLIFT", "cable"],
]);

const modeOf = ({ vehicleType = "" }: z.infer<typeof Product>): Mode => VEHICLES.get(vehicleType) ?? "other";
