import ical, { ICalEventStatus } from "ical-generator";
import { fingerprintOf } from "../booking/orders/secrets.ts";
import { wordingOf } from "../i18n/catalogue.ts";
import { serviceName } from "../model/line.ts";
import type { Order } from "../model/order.ts";
import { oneLine } from "./content.ts";
import { bookedRides, rideLines, routeOf, taggedIfTest } from "./parts.ts";

/**
 * An event for each ride, in UTC so that it is right in every zone. Calendars get shared, so it holds no name, link or
 * reference. Importing it again replaces its events.
 */
export function calendarOf(order: Order): string {
  const wording = wordingOf(order.language);
  const { language, email, pages } = wording;
  const isCancelled = order.tickets.length > 0 && order.tickets.every(({ refunded }) => refunded);
  const calendar = ical({ prodId: { company: "Perron", product: "Perron", language } });

  for (const journey of order.offer.journeys.keys()) {
    for (const booked of bookedRides(order, journey)) {
      const { ride, leg } = booked;
      const { stop, platform, departure } = ride.from;
      const notes = [...(order.test ? [pages.testBanner] : []), ...rideLines(booked, wording), email.planned];
      calendar.createEvent({
        id: `${fingerprintOf(order)}-${journey}-${leg}@perron`,
        sequence: isCancelled ? 1 : 0,
        status: isCancelled ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
        stamp: new Date(order.since),
        start: new Date(departure.planned),
        end: new Date(ride.to.arrival.planned),
        summary: oneLine(taggedIfTest(order, `${serviceName(ride)}: ${routeOf({ legs: [ride] })}`)),
        location: oneLine(platform ? `${stop.name}, ${pages.journey.platform(platform)}` : stop.name),
        description: notes.map(oneLine).join("\n"),
      });
    }
  }
  // RFC 5545 ends every line with CRLF, which the library leaves off the last.
  return `${calendar.toString()}\r\n`;
}
