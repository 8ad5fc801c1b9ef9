import type { Wording } from "../i18n/catalogue.ts";
import { fareNameIn, type Text } from "../i18n/offer.ts";
import { departureOf, type Journey, lastLeg, type Ride } from "../model/journey.ts";
import { serviceName } from "../model/line.ts";
import type { Operator, Order } from "../model/order.ts";
import { type Instant, localDay } from "../model/time.ts";
import type { Call } from "../model/trip.ts";
import { type Block, small } from "./content.ts";

/** The buyer's own zone is not known, so dates of the order are given in that of the place where they set out. */
export const homeZone = ({ offer }: Order): string => offer.journeys[0]?.legs[0].from.stop.zone ?? "UTC";

export const routeOf = (journey: Journey): string =>
  `${journey.legs[0].from.stop.name} → ${lastLeg(journey).to.stop.name}`;

export const datedRoute = (journey: Journey, { format }: Wording): string =>
  `${routeOf(journey)}, ${format.date(departureOf(journey).planned, journey.legs[0].from.stop.zone)}`;

export const fareOf = ({ offer }: Order, wording: Wording): Text => [
  ...fareNameIn(offer, wording),
  `· ${wording.common.classes[offer.class]} · ${wording.common.accommodations[offer.accommodation]}`,
];

/** Nobody once the details are erased, or for something that is the whole party's. */
export function travellerName({ details }: Order, position: number | undefined): string | undefined {
  const traveller = position === undefined ? undefined : details?.travellers[position];
  return traveller && `${traveller.firstName} ${traveller.lastName}`;
}

export interface BookedRide {
  ride: Ride;
  /** Its position in the journey's legs. */
  leg: number;
  isCovered: boolean;
}

export function bookedRides({ offer }: Order, journey: number): BookedRide[] {
  return (offer.journeys[journey]?.legs ?? []).flatMap((ride, leg) => {
    const isCovered = !offer.uncovered?.some((one) => one.journey === journey && one.leg === leg);
    return ride.kind === "ride" ? [{ ride, leg, isCovered }] : [];
  });
}

/** The vehicle, where to board and where to alight. The arrival is dated only if it falls on another day. */
export function rideLines({ ride, isCovered }: BookedRide, { pages, format }: Wording): string[] {
  const { from, to } = ride;
  const [leaves, arrives] = [from.departure.planned, to.arrival.planned];
  const call = ({ stop, platform }: Call, time: Instant) =>
    `${format.time(time, stop.zone)} ${stop.name}${platform ? `, ${pages.journey.platform(platform)}` : ""}`;
  const isOvernight = localDay(leaves, from.stop.zone) !== localDay(arrives, to.stop.zone);
  return [
    `${serviceName(ride)} · ${format.date(leaves, from.stop.zone)}`,
    call(from, leaves),
    call(to, arrives) + (isOvernight ? ` (${format.date(arrives, to.stop.zone)})` : ""),
    ...(isCovered ? [] : [`⚠ ${pages.journey.uncovered}`]),
  ];
}

export const taggedIfTest = ({ test }: Order, title: string): string => (test ? `[TEST] ${title}` : title);

export const testWarning = ({ test }: Order, { pages }: Wording): Block[] =>
  test ? [{ kind: "warning", text: pages.testBanner }] : [];

export const contact = ({ supportEmail }: Operator, { pages }: Wording): Block[] =>
  supportEmail ? [small(`${pages.support} ${supportEmail}`)] : [];
