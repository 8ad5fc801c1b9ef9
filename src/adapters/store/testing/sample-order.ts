import type { Order } from "../../../model/order.ts";

const CREATED = Date.UTC(2027, 1, 1, 9);
const euros = (minor: number) => ({ minor, currency: "EUR" });
const stop = (id: string, name: string) => ({ id, name, kind: "stop", zone: "Europe/Zurich" });

/** Paid and confirmed, with nothing left to do. */
export function sampleOrder(fields: Partial<Order> = {}): Order {
  const ride = {
    kind: "ride",
    ref: { source: "feeds", key: "1" },
    mode: "train",
    line: "IC 1",
    from: { stop: stop("a", "Zürich HB"), departure: { planned: Date.UTC(2099, 1, 2, 7) } },
    to: { stop: stop("b", "Bern"), arrival: { planned: Date.UTC(2099, 1, 2, 8) } },
    stops: [],
  };
  return {
    reference: "PN-7K2M9QXW4TB8RZ3H",
    created: CREATED,
    expires: CREATED + 1_800_000,
    language: "en",
    test: true,
    offerId: "offer-1",
    seller: "sandbox",
    gateway: "sandbox",
    offer: {
      token: "offer-token",
      journeys: [{ legs: [ride] }],
      fareName: "Flexible",
      class: "second",
      accommodation: "seat",
      fare: euros(4000),
      lines: [{ label: "Adult", traveller: 0, amount: euros(4000) }],
      refundable: "yes",
      exchangeable: "yes",
      terms: {},
      needs: { lead: [], others: [] },
    },
    party: [{ age: 40, cards: [] }],
    price: { fare: euros(4000), feePercent: 5, tickets: euros(4000), serviceFee: euros(200), total: euros(4200) },
    access: { checkout: "checkout-secret-0123456789", browser: "browser-secret-0123456789", mailed: [] },
    state: "confirmed",
    since: CREATED + 60_000,
    turn: 7,
    nonce: "nonce",
    tries: 0,
    details: {
      email: "lukasz@example.org",
      travellers: [{ firstName: "Łukasz", lastName: "Dvořák", age: 40, cards: [] }],
    },
    consent: { at: CREATED, total: euros(4200), notice: "" },
    hold: { token: { id: "hold-17" }, fare: euros(4000), expires: CREATED + 1_800_000 },
    payment: { token: { id: "payment-23" }, url: "http://127.0.0.1/pay/23" },
    paid: { amount: euros(4200), charged: true },
    sale: { id: "sale-19" },
    tickets: [
      {
        id: "T1",
        token: "ticket-29",
        carrierReference: "CARRIER-31",
        documents: [{ mediaType: "application/pdf", base64: "JVBERi0xLjQK" }],
      },
    ],
    quotes: [],
    refunds: [],
    outbox: [],
    history: [{ at: CREATED, event: "details" }],
    ...fields,
  };
}

export const UNFILED = { wake: undefined, flagged: false, status: "confirmed" };
