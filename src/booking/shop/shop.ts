import { booking } from "./booking.ts";
import { cancel } from "./cancel.ts";
import { checkout } from "./checkout.ts";
import { dayOffers } from "./day-offers.ts";
import { offers } from "./offers.ts";
import type { ShopPorts } from "./ports.ts";
import { purchase } from "./purchase.ts";
import type { Shop } from "./questions.ts";
import { terms } from "./shelf.ts";
import { createTicketing } from "./ticketing/ticketing.ts";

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
