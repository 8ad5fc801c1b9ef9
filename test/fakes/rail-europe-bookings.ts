import { randomUUID } from "node:crypto";
import { MINUTE } from "../../src/model/time.ts";
import { prices, REQUIRED } from "./rail-europe-trains.ts";

const PENALTY = 1000;
const iso = (instant) => new Date(instant).toISOString();

export const error = (status, code, ...details) => ({ status, body: { code, label: code, details } });
export const invalid = (...details) => error(400, "era-request-validation-error", ...details);

const isValid = (person) =>
  ["MR", "MS"].includes(person.title) &&
  /^[A-Za-z '-]{1,15}$/.test(person.firstName ?? "") &&
  /^[A-Za-z '-]{1,35}$/.test(person.lastName ?? "") &&
  /^\+[\d ]{1,13}$/.test(person.phoneNumber) &&
  /.@.+\../.test(person.emailAddress) &&
  typeof person.leadTraveler === "boolean";

/** The routes under `/bookings`. Nothing is de-duplicated: a second confirm sells again. */
export function bookingDesk({ clock, shelf, quirks, ticketUrl }) {
  const bookings = new Map();
  const counts = { sales: 0, refunds: 0 };

  function statusOf({ status, expires }) {
    return ["CREATED", "PREBOOKED"].includes(status) && clock() >= expires ? "EXPIRED" : status;
  }

  function view(booking) {
    const { id, reference, agencyBookingReference, itemId, cents, expires } = booking;
    const item = {
      type: "point-to-point",
      id: itemId,
      expirationDate: iso(expires + 7 * 1440 * MINUTE),
      travelers: booking.travelers,
      travelerInformationRequired: REQUIRED,
      cancelationEligibility: { eligible: booking.refundable && booking.status === "INVOICED" },
      ticketingOptionSelected: { code: "PAH" },
      supplierOrder: { supplierReferences: [{ pnr: id.slice(0, 6).toUpperCase() }] },
      valueDocuments: booking.printed ? [{ url: ticketUrl(id) }] : [],
    };
    const body = {
      id,
      bookingReference: reference,
      agencyBookingReference,
      bookingStatus: statusOf(booking),
      expirationDate: iso(expires),
      bookingItems: booking.emptied ? [] : [{ ...item, ...quirks.item }],
      prices: { ...prices(cents), fees: { items: quirks.fee ? [{ price: prices(quirks.fee) }] : [] } },
    };
    return { body };
  }

  function create({ items, agencyBookingReference } = {}) {
    if (items?.length !== 1 || !items[0].offerLocations?.length) return invalid("items");
    const offers = items[0].offerLocations.map((location) => shelf.get(location));
    if (offers.some((offer) => !offer || clock() >= offer.expires))
      return error(404, "era-offers-unknown-offers-search");
    const booking = {
      id: randomUUID(),
      itemId: randomUUID(),
      reference: `S${700_000_000 + bookings.size}`,
      agencyBookingReference,
      status: "CREATED",
      expires: offers[0].expires,
      cents: offers.reduce((sum, { cents }) => sum + cents, 0),
      refundable: offers.every(({ refundable }) => refundable),
      travelers: offers[0].travelers.toReversed(),
      operations: new Map(),
    };
    bookings.set(booking.id, booking);
    return { status: 201, ...view(booking) };
  }

  function find(text) {
    const results = [...bookings.values()]
      .filter(({ agencyBookingReference }) => agencyBookingReference?.includes(text))
      .map((one) => ({ id: one.id, agencyBookingReference: one.agencyBookingReference, bookingStatus: statusOf(one) }));
    return { body: { pageIndex: 0, hasNextPage: false, results } };
  }

  function checkout(booking, route, json) {
    const status = statusOf(booking);
    const isOpen = ["CREATED", "PREBOOKED"].includes(status) && !booking.emptied;
    const change = (fields) => view(Object.assign(booking, fields));
    const wrongState = error(400, "era-bookings-wrong-status", status);
    switch (route) {
      case "GET ":
        return view(booking);
      case `PUT /items/${booking.itemId}/travelers`: {
        if (!isOpen) return wrongState;
        const fits = ({ id, age }) => json?.some?.((one) => one.id === id && one.age === age && isValid(one));
        if (!booking.travelers.every(fits)) return invalid(JSON.stringify(json));
        return change({ travelers: json, status: "CREATED" });
      }
      case `DELETE /items/${booking.itemId}`:
        if (!isOpen) return wrongState;
        booking.emptied = true;
        return { status: 204, body: {} };
      case "POST /checkout/prebook":
        if (json?.[0] !== booking.itemId || !booking.travelers.every(isValid)) return invalid("items");
        if (!isOpen || quirks.soldOut) return wrongState;
        return change({ status: "PREBOOKED", expires: clock() + 60 * MINUTE });
      case "POST /checkout/confirm":
        if (!["PREBOOKED", "INVOICED"].includes(status) || booking.emptied) return wrongState;
        if (quirks.confirmsAs) return change({ status: quirks.confirmsAs });
        counts.sales++;
        return change({ status: "INVOICED" });
      case "POST /print":
        return status === "INVOICED" ? change({ printed: true }) : wrongState;
      default:
        return afterSales(booking, route, json);
    }
  }

  function afterSales(booking, route, json) {
    if (route === "POST /refunds") {
      if (json?.type !== "REFUND" || json.items?.[0]?.id !== booking.itemId) return invalid("items");
      if (booking.status !== "INVOICED" || !booking.refundable) return error(400, "era-after-sales-not-eligible");
      const body = {
        id: randomUUID(),
        type: "REFUND",
        status: "QUOTED",
        refundType: "MONETARY",
        expirationDate: iso(clock() + 20 * MINUTE),
        balancePrices: prices(booking.cents - PENALTY),
        items: [{ id: booking.itemId, penaltyPrices: prices(PENALTY), delayed: false }],
      };
      booking.operations.set(body.id, body);
      return { body };
    }
    const operation = booking.operations.get(route.split("/")[2]);
    if (route === `GET /refunds/${operation?.id}`) return { body: operation };
    if (route !== `POST /refunds/${operation?.id}/confirm`) return error(404, "era-not-found");
    if (!json) return invalid("body");
    if (clock() >= Date.parse(operation.expirationDate)) return error(400, "era-after-sales-expired");
    counts.refunds++;
    booking.status = "REFUNDED";
    return { body: Object.assign(operation, { status: "CONFIRMED" }, quirks.refund) };
  }

  function answer({ method, path, query }, json) {
    if (path === "/bookings") return method === "POST" ? create(json) : find(query.get("query"));
    const [, id, rest] = /^\/bookings\/([^/]+)(.*)$/.exec(path) ?? [];
    return bookings.has(id) ? checkout(bookings.get(id), `${method} ${rest}`, json) : error(404, "era-not-found");
  }

  return { answer, bookings, books: () => ({ ...counts }) };
}
