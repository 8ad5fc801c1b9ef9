import { priceOf } from "../../booking/checkout/price.ts";

export const operator = { name: "Example Rail Shop", supportEmail: "help@example.org" };
export const baseUrl = "https://tickets.example.org";

export const gbp = (minor) => ({ minor, currency: "GBP" });
export const chf = (minor) => ({ minor, currency: "CHF" });

const stop = (name, zone) => ({ id: `demo:${name}`, name, kind: "stop", zone });
const london = stop("London St Pancras", "Europe/London");
const paris = stop("Paris Gare du Nord", "Europe/Paris");
const lyon = stop("Paris Gare de Lyon", "Europe/Paris");
const zurich = stop("Zürich HB", "Europe/Zurich");

const leg = ([from, departure, fromPlatform], [to, arrival, toPlatform]) => ({
  from: { stop: from, departure: { planned: Date.parse(departure) }, platform: fromPlatform },
  to: { stop: to, arrival: { planned: Date.parse(arrival) }, platform: toPlatform },
});

const ride = (line, number, from, to) => ({
  kind: "ride",
  ref: { source: "demo", key: number },
  mode: "high_speed",
  line,
  number,
  stops: [],
  ...leg(from, to),
});

/** Out across two time zones, and back overnight as the clocks go forward. */
const journeys = () => [
  {
    legs: [
      ride("ES", "9014", [london, "2027-03-20T09:31Z", "5"], [paris, "2027-03-20T12:49+01:00"]),
      { kind: "walk", ...leg([paris, "2027-03-20T12:49+01:00"], [lyon, "2027-03-20T13:40+01:00"]) },
      ride("TGV", "9215", [lyon, "2027-03-20T14:22+01:00", "K"], [zurich, "2027-03-20T18:26+01:00", "16"]),
    ],
  },
  { legs: [ride("NJ", "468", [zurich, "2027-03-27T22:40+01:00", "12"], [paris, "2027-03-28T07:15+02:00"])] },
];

export const PDF = Buffer.from([0x25, 0x50, 0x44, 0x46, 0x2d, 0x00, 0x0d, 0x0a, 0xff, 0xfe]);

/** A return for two, sold in pounds and paid in francs. */
export function confirmedOrder(fields = {}) {
  const created = Date.parse("2027-02-01T10:00Z");
  const price = priceOf(gbp(18_000), 5, {
    from: { currency: "GBP", perEuro: "0.8500" },
    to: { currency: "CHF", perEuro: "0.9350" },
    date: "2027-01-29",
  });
  const party = [
    { age: 41, cards: [] },
    { age: 9, cards: [] },
  ];
  return {
    reference: "PN-7K3M9Q2W5X8Z4B6D",
    created,
    expires: created + 1_800_000,
    language: "en",
    test: false,
    offerId: "o_1",
    seller: "example",
    gateway: "example",
    offer: {
      token: "offer-token",
      journeys: journeys(),
      fareName: "Flex Plus",
      class: "second",
      accommodation: "seat",
      fare: gbp(18_000),
      lines: [
        { label: "Adult", traveller: 0, amount: gbp(12_000) },
        { label: "Child", traveller: 1, amount: gbp(6000) },
      ],
      refundable: "with_fee",
      exchangeable: "yes",
      terms: { refund: "Refundable until the day before travel, less 10 GBP.", checkIn: "Gates close 30 min early." },
      needs: { lead: [], others: [] },
    },
    party,
    price,
    access: {
      checkout: "checkout-secret",
      browser: "browser-secret",
      mailed: [{ secret: "mailed-secret", made: created, expires: created + 30 * 86_400_000 }],
    },
    state: "confirmed",
    since: created + 300_000,
    turn: 7,
    nonce: "nonce",
    tries: 0,
    details: {
      email: "seyma@example.org",
      travellers: [
        { ...party[0], firstName: "Şeyma", lastName: "O'Neil" },
        { ...party[1], firstName: "Łukasz", lastName: "Dvořák" },
      ],
    },
    consent: { at: created + 120_000, total: price.total, notice: "Each ticket is a contract of its own, as shown." },
    paid: { amount: price.total, charged: true },
    sale: "sale-token",
    tickets: [
      {
        id: "T1",
        token: "ticket-token",
        traveller: 0,
        carrierReference: "QXZ741",
        documents: [{ mediaType: "application/pdf", base64: PDF.toString("base64") }],
      },
      { id: "T2", token: "ticket-token", traveller: 1, carrierReference: "QXZ742", documents: [] },
    ],
    quotes: [],
    refunds: [],
    outbox: [],
    history: [],
    ...fields,
  };
}

/** With the child's ticket taken back. */
export function refundedOrder({ kind = "money", amount = chf(5500), stage = "done", ...fields } = {}) {
  const order = confirmedOrder(fields);
  const seller = { token: "quote-token", amount: gbp(Math.round(amount.minor / 1.1)), penalty: gbp(1000), kind };
  return {
    ...order,
    tickets: order.tickets.map((ticket) => ({ ...ticket, refunded: ticket.id === "T2" && stage !== "refused" })),
    refunds: [{ id: "q_1", ticketIds: ["T2"], seller, amount, penalty: chf(1100), stage }],
  };
}

export const undoneOrder = (fields = {}) =>
  confirmedOrder({ state: "closed", ending: "not_sold", sale: undefined, tickets: [], ...fields });
