import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { Ride } from "../../../model/journey.ts";
import type { Mode } from "../../../model/mode.ts";
import type { Place } from "../../../model/place.ts";
import { instantIn } from "../../../model/time.ts";
import { Id, list, maybe, Text } from "./fields.ts";
import { idOf, uicIn } from "./places.ts";
import { zoneByUic } from "./settings.ts";

const MODES: Record<string, Mode> = {
  HIGH_SPEED_TRAIN: "high_speed",
  INTERCITY: "long_distance",
  INTERREGIONAL: "regional",
  REGIONAL: "regional",
  URBAN: "suburban",
  NIGHT_TRAIN: "night",
  TRAM: "tram",
  UNDERGROUND: "metro",
  BUS: "bus",
  SHIP: "ferry",
  SHARED_TAXI: "other",
  PLANE: "other",
};

const ServiceTime = z.object({ timetabledTime: Id });
const LegEnd = z.object({
  stopPlaceRef: z.object({ stopPlaceRef: Id }),
  stopPlaceName: Id,
  plannedStopPointName: Text,
});
const TimedLeg = z.object({
  start: LegEnd.extend({ serviceDeparture: ServiceTime }),
  end: LegEnd.extend({ serviceArrival: ServiceTime }),
  service: z.object({
    mode: maybe(z.object({ ptMode: Text })),
    productCategory: maybe(z.object({ shortName: Text })),
    publishedServiceName: Text,
    vehicleNumbers: list(z.string()),
    lineNumbers: list(z.string()),
    carriers: list(z.object({ name: Text })),
    serviceStatus: maybe(z.object({ cancelled: maybe(z.boolean()) })),
  }),
});
const Trip = z.object({ legs: z.array(z.object({ id: Id, timedLeg: maybe(TimedLeg) })) });

const SectionEnd = maybe(z.object({ stopPlaceRef: Text }));
export const Coverage = z.object({
  coveredTripId: Id,
  coveredLegIds: list(z.string()),
  coveredSections: list(z.object({ startLegId: Text, endLegId: Text, startPlace: SectionEnd, endPlace: SectionEnd })),
});

/** A leg of a trip. Transfers have no ride. */
export interface TripLeg {
  id: string;
  ride?: Ride;
}

/** Trips give no positions, so the `stations` that were searched for stand in for their namesakes. */
export function readTrip(trip: unknown, stations: [Place, Place]): TripLeg[] {
  return Trip.parse(trip).legs.map(({ id, timedLeg }) => ({ id, ride: timedLeg && rideOf(timedLeg, stations) }));
}

function rideOf({ start, end, service }: z.infer<typeof TimedLeg>, stations: [Place, Place]): Ride {
  function callAt({
    stopPlaceRef: { stopPlaceRef: ref },
    stopPlaceName,
    plannedStopPointName,
  }: z.infer<typeof LegEnd>) {
    const [id, uic] = [idOf(ref), uicIn(ref)];
    const zone = zoneByUic(uic) ?? stations[0].zone;
    const named: Place = { id, name: plainText(stopPlaceName), kind: "stop", zone, uic };
    const platform = plannedStopPointName && plainText(plannedStopPointName, 20);
    return { stop: stations.find((station) => station.id === id) ?? named, platform };
  }
  const [from, to] = [callAt(start), callAt(end)];
  const departure = { planned: instantIn(start.serviceDeparture.timetabledTime, from.stop.zone) };
  const [vehicle] = service.vehicleNumbers;
  const [carrier] = service.carriers;
  const line = service.publishedServiceName || service.productCategory?.shortName || service.lineNumbers[0] || vehicle;
  return {
    kind: "ride",
    ref: { source: "osdm", key: `${vehicle} ${from.stop.id} ${departure.planned}` },
    mode: MODES[service.mode?.ptMode ?? ""] ?? "rail",
    line: plainText(line ?? "Train", 30),
    number: vehicle && plainText(vehicle, 30).replace(/^\p{L}+ ?(?=\d+$)/u, ""),
    operator: carrier?.name && plainText(carrier.name),
    cancelled: service.serviceStatus?.cancelled,
    from: { ...from, departure },
    to: { ...to, arrival: { planned: instantIn(end.serviceArrival.timetabledTime, to.stop.zone) } },
    stops: [],
  };
}

/** Where neither legs nor sections are named, the whole trip is covered. Throws on a section that ends within a leg. */
export function legsCovered(legs: TripLeg[], coverage: z.infer<typeof Coverage> | undefined): TripLeg[] {
  const { coveredLegIds = [], coveredSections = [] } = coverage ?? {};
  if (coveredLegIds.length > 0) return legs.filter(({ id }) => coveredLegIds.includes(id));
  if (coveredSections.length === 0) return legs;
  const find = (side: "from" | "to", legId?: string, ref?: string) =>
    legs.findIndex(({ id, ride }) => (ref ? ride?.[side].stop.id === idOf(ref) : id === legId));
  return coveredSections.flatMap(({ startLegId, endLegId, startPlace, endPlace }) => {
    const [first, last] = [
      find("from", startLegId, startPlace?.stopPlaceRef),
      find("to", endLegId, endPlace?.stopPlaceRef),
    ];
    if (first < 0 || last < first) throw new Error("A section is not a run of whole legs.");
    return legs.slice(first, last + 1);
  });
}
