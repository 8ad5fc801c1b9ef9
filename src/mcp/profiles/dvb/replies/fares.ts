import { plainText } from "../../../../lib/text.ts";
import type { OfferedJourney } from "../../../../model/connection.ts";
import type { FareZones, Tariff } from "../../../../model/journey.ts";
import { decimalAmount, type Money } from "../../../../model/money.ts";
import { optionalList, optionalText } from "../../../shapes/fields.ts";

/** Only what the source states: a timetable has no fares. */
export function faresOf({ fare, tariff }: OfferedJourney) {
  return {
    Price: fare && priceOf(fare),
    Currency: fare?.currency,
    ...(tariff && tariffOf(tariff)),
  };
}

const tariffOf = ({ dayTicket, tickets, fromZone, toZone, ...single }: Tariff) => ({
  ...zonesOf(single),
  FareZoneOrigin: fromZone,
  FareZoneDestination: toZone,
  PriceDayTicket: dayTicket && priceOf(dayTicket.price),
  FareZoneNamesDayTicket: optionalText(dayTicket?.zones),
  NumberOfFareZonesDayTicket: optionalText(dayTicket?.extent),
  Tickets: optionalList(
    tickets.map((ticket) => ({ Name: plainText(ticket.name), Price: priceOf(ticket.price), ...zonesOf(ticket) })),
  ),
});

const zonesOf = ({ level, zones, extent }: FareZones) => ({
  PriceLevel: level,
  FareZoneNames: optionalText(zones),
  NumberOfFareZones: optionalText(extent),
});

/** `3,40` */
const priceOf = (money: Money): string => decimalAmount(money).replace(".", ",");
