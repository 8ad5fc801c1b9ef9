import { isoTime, MINUTE } from "../../src/model/time.ts";
import { fareOf, productsOn, STATIONS, ticketPdf, tripOf, tripsFrom } from "./swiss-mobility-timetable.ts";

const ZONE = "Europe/Zurich";
const PASSENGER =
  /^([^;]+);(\d+);(none|half-fare|ga-1st|ga-2nd|junior-card|child-card|swiss-half-fare-card|swiss-travel-pass)$/;
const NOTHING = { status: 204 };

export const problem = (status, title) => ({ status, body: { type: "./b2p/fake/problem", title, status } });
const list = (body) => (body.length > 0 ? { body } : NOTHING);
const sum = (items) => items.reduce((total, { price }) => total + price, 0);
const plain = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const isIdList = (ids) => ids.length > 0 && ids.every((id) => typeof id === "bigint");
const ageOn = (date, born) => date.slice(0, 4) - born.slice(0, 4) - Number(date.slice(5) < born.slice(5));

function passengerOf(text) {
  const [, id, age, reduction] = PASSENGER.exec(text);
  return { id, age: Number(age), reduction };
}

/**
 * The calls behind the door, by method and path. Ids are bigints beyond what a double holds. Whatever throws is a 400.
 * `style` can be changed at any time: `surcharge` on offers, `overcharge` on bookings, `soldOut` product ids, a refund's
 * `excess`, a sales `parameter` that every offer asks for, `nameless` prebookings that leave out their offer, and
 * `listed`, which alters the tickets in the reply to a booking.
 */
export function shop(clock, style) {
  const [offers, prebookings, bookings, refundOffers] = [new Map(), new Map(), new Map(), new Map()];
  const refunds = [];
  let lastId = 2n ** 60n;
  const newId = () => ++lastId;
  const fresh = (entry, minutes) => (entry && clock() < entry.made + minutes * MINUTE ? entry : undefined);
  const isPending = (booking) => booking.status === "PENDING" && fresh(booking, 20);
  const allTickets = () => [...bookings.values()].flatMap(({ tickets }) => tickets);
  const onSale = (trips) => productsOn(trips).filter(({ productId }) => !style.soldOut?.includes(productId));

  function offerFor(product, quality, passenger, trip, direction, conversation) {
    const fare = fareOf(product, quality, passenger);
    const price = fare && fare + (style.surcharge ?? 0);
    const offerIdentifier = price > 0 ? String(newId()) : undefined;
    const { productId, refundable } = product;
    offers.set(offerIdentifier, { made: clock(), product, quality, passenger, trip, price, conversation });
    return {
      ...{ offerIdentifier, productId, price, refundable, direction, qualityOfService: quality },
      title: `${product.name}: ${trip.route}`,
      description: "Valid on the day of travel.",
      offerType: price > 0 && passenger.reduction === "ga-2nd" ? "CLASS_UPGRADE" : "TRANSPORT",
      passengerId: passenger.id,
      vat: 81,
      exchangeable: refundable,
      requiresPurchase: price > 0,
      ticketValidity: { from: { date: trip.date }, to: { date: trip.date } },
      salesParameter: style.parameter ? [style.parameter] : [],
    };
  }

  function reasonsFor({ offer, refunded }) {
    if (refunded || !offer.product.refundable || clock() >= offer.trip.leaves) return [];
    const reason = { description: "Not used.", reasonId: "NICHT_BENUTZT", type: "VOLLERSTATTUNG" };
    return [{ ...reason, onlyIndividuallyRefundable: false }];
  }

  function stateOf({ offer, refunded }) {
    const today = isoTime(clock(), ZONE).slice(0, 10);
    if (refunded) return "RUECKERSTATTET";
    if (today === offer.trip.date) return "GUELTIG";
    return today < offer.trip.date ? "ZUKUNFT_GUELTIG" : "ABGELAUFEN";
  }

  const numbersOf = ({ id }) => ({
    externalTicketId: `1590${id % 10n ** 10n}`,
    externalTicketReference: `${id % 10n ** 10n}`,
  });

  function dataOf(ticket) {
    const { id, offer, passenger, price } = ticket;
    const refundReasons = reasonsFor(ticket);
    return {
      ...{ ticketId: String(id), ...numbersOf(ticket), status: ticket.status ?? stateOf(ticket), price, vat: 81 },
      salesDate: isoTime(ticket.made, ZONE).slice(0, 19).replace("T", " "),
      productDescription: offer.product.name,
      productId: String(offer.product.productId),
      travelDate: offer.trip.date,
      qualityOfService: offer.quality === 1 ? "ERSTE_KLASSE" : "ZWEITE_KLASSE",
      passenger: { firstName: passenger.firstname, name: passenger.lastname, dateOfBirth: passenger.dateOfBirth },
      fareReference: "EINZELBILLETT",
      paymentMethodDetails: { description: "Invoice", abbreviation: "REC" },
      ...(refundReasons.length > 0 && {
        refundData: { type: "VOLLERSTATTUNG", onlyIndividuallyRefundable: false, refundReasons },
      }),
    };
  }

  const routes = {
    "GET /api/locations"({ query }) {
      const name = plain(query.get("name"));
      if (name.length < 2) return problem(400, "The name is too short.");
      return list(STATIONS.filter((station) => plain(station.name).includes(name.split(/[ ,]/)[0])));
    },

    "GET /api/trips"({ query }) {
      const [from, to] = ["originId", "destinationId"].map((key) =>
        STATIONS.find(({ id }) => `${id}` === query.get(key)),
      );
      if (!/^\d\d:\d\d$/.test(query.get("time"))) return problem(400, "Bad time.");
      return from && to && from !== to ? list(tripsFrom(from, to, query.get("date"), query.get("time"))) : NOTHING;
    },

    "POST /api/v2/prices"({ body: { tripIds, passengers, qualityOfService = 2 } }) {
      const prices = tripIds.flatMap((tripId) =>
        passengers.map(passengerOf).map((passenger) => {
          const product = onSale([tripOf(tripId)]).at(-1);
          const { productId, refundable } = product;
          const price = fareOf(product, qualityOfService, passenger);
          return { tripId, passengerId: passenger.id, price, qualityOfService, productId, superSaver: !refundable };
        }),
      );
      return list(prices);
    },

    "GET /api/trip-offers"({ query, conversation }) {
      const trips = [query.get("tripId"), ...query.getAll("returnTripId")].map(tripOf);
      const passengers = query.getAll("passengers").map(passengerOf);
      if (passengers.length === 0) return problem(400, "No passengers.");
      if (trips[0].leaves < clock()) return NOTHING;
      const bundles = onSale(trips).flatMap((product) =>
        [2, 1].map((quality) => {
          const offers = passengers.flatMap((passenger) =>
            trips.map((trip, way) =>
              offerFor(product, quality, passenger, trip, way ? "return" : "outward", conversation),
            ),
          );
          return { totalPrice: sum(offers), currency: "CHF", qualityOfService: quality, offers };
        }),
      );
      return list(bundles);
    },

    "POST /api/v2/prebookings"({ body, conversation }) {
      const made = [];
      for (const { passenger, offerPrebookings } of body) {
        for (const { offerIdentifier, salesParameter } of offerPrebookings) {
          const offer = offerIdentifier && fresh(offers.get(offerIdentifier), 15);
          if (!offer || offer.conversation !== conversation) return problem(404, "No such offer.");
          const { id, firstname, lastname, dateOfBirth } = passenger;
          const isRight = id === offer.passenger.id && ageOn(offer.trip.date, dateOfBirth) === offer.passenger.age;
          const lacksParameter = style.parameter && !salesParameter?.[style.parameter.key];
          if (!isRight || !firstname || !lastname || lacksParameter) {
            return problem(400, `${firstname} ${lastname}, born ${dateOfBirth}, does not fit the offer.`);
          }
          const preBookingId = newId();
          prebookings.set(preBookingId, { made: clock(), offer, passenger, preBookingId });
          const validityPeriod = { from: isoTime(clock(), ZONE), to: isoTime(clock() + 30 * MINUTE, ZONE) };
          made.push({ preBookingId, ...(!style.nameless && { offerIdentifier }), validityPeriod });
        }
      }
      return { status: 201, body: { prebookings: made } };
    },

    // A repeat books again.
    "POST /api/v2/bookings"({ body: { prebookingIds, status }, conversation }) {
      if (!isIdList(prebookingIds) || !["PENDING", "COMMITTED"].includes(status)) return problem(400, "Bad booking.");
      const held = prebookingIds.map((id) => fresh(prebookings.get(id), 30));
      if (held.some((one) => one?.offer.conversation !== conversation)) return problem(404, "No such prebooking.");
      const tickets = held.map((one) => ({ ...one, id: newId(), price: one.offer.price + (style.overcharge ?? 0) }));
      const bookingId = newId();
      bookings.set(bookingId, { made: clock(), status, tickets });
      const infos = tickets.map((ticket) => ({
        ticketId: ticket.id,
        ...numbersOf(ticket),
        preBookingId: ticket.preBookingId,
      }));
      return { status: 201, body: { bookingId, tickets: style.listed?.(infos) ?? infos } };
    },

    "GET /api/v2/bookings/#"({ ids: [id] }) {
      const booking = bookings.get(id);
      if (!booking) return NOTHING;
      const status = isPending(booking) ? "PENDING" : "COMMITTED";
      return { body: { bookingId: String(id), status, bookings: booking.tickets.map(dataOf) } };
    },

    "PATCH /api/v2/bookings/#"({ ids: [id], body }) {
      if (!bookings.has(id) || !isPending(bookings.get(id))) return problem(404, "Not pending.");
      if (body.status !== "COMMITTED") return problem(400, "Bad status.");
      bookings.get(id).status = body.status;
      return NOTHING;
    },

    "DELETE /api/v2/bookings/#"({ ids: [id] }) {
      if (!bookings.has(id) || !isPending(bookings.get(id))) return problem(404, "Unknown, or too late.");
      bookings.delete(id);
      return NOTHING;
    },

    "GET /api/v2/bookings/#/tickets/#"({ ids: [bookingId, ticketId], headers }) {
      const booking = bookings.get(bookingId);
      if (headers.accept !== "application/pdf") return problem(415, "Unsupported media type.");
      if (!booking?.tickets.some(({ id }) => id === ticketId) || isPending(booking)) return problem(404, "No ticket.");
      return { headers: { "content-type": "application/pdf" }, body: ticketPdf(`Specimen ${ticketId}`) };
    },

    "GET /api/bookings/#/refund-reasons": ({ ids: [id] }) =>
      list(
        (bookings.get(id)?.tickets ?? []).map((ticket) => ({
          ticketId: `${ticket.id}`,
          refundReasons: reasonsFor(ticket),
        })),
      ),

    "GET /api/refund-offers"({ query }) {
      const tickets = query.getAll("ticketIds").map((id) => allTickets().find((ticket) => ticket.id === BigInt(id)));
      if (query.get("refundReasonId") !== "NICHT_BENUTZT") return problem(400, "Unsupported reason.");
      const made = tickets
        .filter((ticket) => reasonsFor(ticket).length > 0)
        .map((ticket) => {
          const [refundOfferId, excess, originalPrice] = [newId(), style.excess ?? 0, ticket.price];
          refundOffers.set(refundOfferId, { made: clock(), ticket });
          const refundableAmount = Math.max(0, originalPrice - excess);
          return { refundOfferId, originalPrice, excess, usedPart: 0, refundableAmount, currency: "CHF" };
        });
      return made.length > 0 ? { body: { refundOfferPackage: { refundOffers: made } } } : NOTHING;
    },

    // A repeat refunds again.
    "POST /api/refunds"({ body: { refundOfferIds } }) {
      if (!isIdList(refundOfferIds)) return problem(400, "Bad ids.");
      const tickets = refundOfferIds.map((id) => fresh(refundOffers.get(id), 20)?.ticket);
      if (tickets.includes(undefined)) return problem(404, "No such refund offer.");
      refunds.push(tickets);
      const body = tickets.map((ticket) => {
        ticket.refunded = true;
        const [bookingId] = [...bookings].find(([, booking]) => booking.tickets.includes(ticket));
        return { bookingId, savBookingId: newId(), savTicketId: newId() };
      });
      return { body };
    },
  };

  return { routes, tickets: allTickets, books: () => ({ sales: bookings.size, refunds: refunds.length }) };
}
