import { checkout } from "./checkout/checkout.ts";
import { createTicketing } from "./direct/ticketing.ts";
import { dayOffers } from "./offers/day-offers.ts";
import { offers } from "./offers/offers.ts";
import { terms } from "./offers/shelf.ts";
import { booking } from "./orders/booking.ts";
import { purchase } from "./orders/purchase.ts";
import type { ShopPorts } from "./ports.ts";
import type { Shop } from "./questions.ts";
import { cancel } from "./refunds/cancel.ts";

export const createShop = (ports: ShopPorts): Shop => ({
  ...createTicketing(ports),
  offers: (question, customer) => offers(question, ports, customer),
  dayOffers: (question, customer) => dayOffers(question, ports, customer),
  terms: (offerId) => terms(offerId, ports),
  checkout: (question, customer) => checkout(question, ports, customer),
  booking: (question, customer) => booking(question, ports, customer),
  purchase: (reference, customer) => purchase(reference, ports, customer),
  cancel: (question, customer) => cancel(question, ports, customer),
});
