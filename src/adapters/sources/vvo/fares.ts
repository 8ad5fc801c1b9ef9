import * as z from "zod/v4";
import type { Journey } from "../../../model/journey.ts";
import type { Money } from "../../../model/money.ts";
import { OptionalText, Text } from "./fields.ts";

const MOST_TICKETS = 6;

/* An odd value here costs only itself, never the route. */
const Price = z.string().catch("").transform(moneyOf);
const Words = OptionalText.catch(undefined);
const Whole = z.int().positive().optional().catch(undefined);

const Ticket = z.object({ Name: Text, Price, PriceLevel: Whole, FareZoneNames: Words, NumberOfFareZones: Words });
const Fares = Ticket.omit({ Name: true }).extend({
  FareZoneOrigin: Whole,
  FareZoneDestination: Whole,
  PriceDayTicket: Price,
  FareZoneNamesDayTicket: Words,
  NumberOfFareZonesDayTicket: Words,
  Tickets: z.array(Ticket).catch([]),
});

export function faresOf(route: unknown): Pick<Journey, "fare" | "tariff"> {
  const row = Fares.parse(route);
  if (!row.Price) return {};
  const { PriceDayTicket: price, FareZoneNamesDayTicket: zones, NumberOfFareZonesDayTicket: extent } = row;
  const tickets = row.Tickets.slice(0, MOST_TICKETS).flatMap((ticket) =>
    ticket.Price ? [{ name: ticket.Name, price: ticket.Price, ...zonesOf(ticket) }] : [],
  );
  const ends = { fromZone: row.FareZoneOrigin, toZone: row.FareZoneDestination };
  return {
    fare: row.Price,
    tariff: { ...zonesOf(row), ...ends, dayTicket: price && { price, zones, extent }, tickets },
  };
}

const zonesOf = (row: Omit<z.output<typeof Ticket>, "Name">) => ({
  level: row.PriceLevel,
  zones: row.FareZoneNames,
  extent: row.NumberOfFareZones,
});

/** From `6,10`. A price of nothing is no statement that the ride is free. */
function moneyOf(price: string): Money | undefined {
  const minor = /^\d{1,4}[,.]\d\d$/.test(price) ? Number(price.replace(/\D/, "")) : 0;
  return minor > 0 ? { minor, currency: "EUR" } : undefined;
}
