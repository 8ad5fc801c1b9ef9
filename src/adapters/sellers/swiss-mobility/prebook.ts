import * as z from "zod/v4";
import { departureOf } from "../../../model/journey.ts";
import type { Details, SellerOffer, Traveller } from "../../../model/offer.ts";
import type { SellerTicket } from "../../../model/sale.ts";
import { instantIn, isoDate, localDay, MINUTE } from "../../../model/time.ts";
import type { Holding } from "../../../ports/booking/seller.ts";
import { type Conversation, Id, isRejection, jsonOf, send, ZONE } from "./api.ts";
import { COUNTRY, findBundles, fingerprintOf, type Offer, requiredOf } from "./bundles.ts";
import type { OfferToken } from "./offers.ts";
import { passengerId } from "./party.ts";

const PREBOOKING_LASTS = 30 * MINUTE;
const ADULT = 18;

/** What only the offer tells about a ticket. */
export type TicketFacts = Pick<SellerTicket, "traveller" | "validFrom" | "validUntil">;

/** The two texts are what SBB can trace a booking by if its reply is lost. */
export interface HoldToken {
  conversationId: string;
  prebookingIds: string;
  prebookings: { id: string; paid: boolean; facts: TicketFacts }[];
}

const Prebooking = z.object({
  preBookingId: Id,
  offerIdentifier: z.string().optional(),
  validityPeriod: z
    .object({ to: z.iso.datetime({ offset: true, local: true }) })
    .optional()
    .catch(undefined),
});

/**
 * The bundle is fetched afresh: SBB forgets an offer within 15 minutes, two buyers may have been shown the same one, and
 * a prebooking names no price, so only a new offer tells what will be charged.
 */
export async function prebook(conversation: Conversation, wanted: SellerOffer, details: Details): Promise<Holding> {
  const { tripIds, fingerprint, language } = wanted.token as OfferToken;
  const travellers = details.travellers.map((traveller) => ({ ...traveller, age: ageOf(traveller, wanted) }));
  const [bundle] = (await findBundles({ ...conversation, language }, tripIds, travellers))
    .filter((fresh) => fingerprintOf(fresh) === fingerprint && fresh.totalPrice > 0)
    .sort((a, b) => Math.abs(a.totalPrice - wanted.fare.minor) - Math.abs(b.totalPrice - wanted.fare.minor));
  if (!bundle) return { outcome: "sold_out" };

  // One without an id is a traveller who needs no ticket.
  const offers = bundle.offers.filter(({ offerIdentifier }) => offerIdentifier);
  const entries = travellers
    .map((traveller, position) => {
      const id = passengerId(position);
      return { id, traveller, offers: offers.filter((offer) => offer.passengerId === id) };
    })
    .filter((entry) => entry.offers.length > 0);
  if (entries.some(({ traveller, offers }) => lacksCountry(traveller, offers))) {
    const fields = ["birthDate", "countryOfResidence"] as const;
    return { outcome: "bad_details", needs: { lead: [...fields], others: [...fields] } };
  }

  const asked = conversation.clock();
  const prebookings = await send(conversation, {
    method: "POST",
    path: "/api/v2/prebookings",
    body: JSON.stringify(entries.map(({ id, traveller, offers }) => requestOf(id, traveller, offers))),
    // A 404 is left to throw: the offer was there a moment ago, so another try will tell.
    expect: [400],
    read: (reply) =>
      isRejection(reply)
        ? undefined
        : z.object({ prebookings: z.array(Prebooking).min(offers.length) }).parse(jsonOf(reply)).prebookings,
  });
  if (!prebookings) return { outcome: "bad_details" };

  const token: HoldToken = {
    conversationId: conversation.id,
    prebookingIds: prebookings.map(({ preBookingId }) => preBookingId).join(","),
    prebookings: prebookings.map(({ preBookingId: id, offerIdentifier }) => {
      const offer = offers.find((offer) => offer.offerIdentifier === offerIdentifier);
      // A prebooking need not name its offer, and is then owed a ticket like any that is paid for.
      return { id, paid: offer?.price !== 0, facts: offer ? factsOf(offer, travellers) : {} };
    }),
  };
  const ends = prebookings.flatMap(({ validityPeriod }) => (validityPeriod ? instantIn(validityPeriod.to, ZONE) : []));
  const fare = { minor: bundle.totalPrice, currency: bundle.currency };
  return { outcome: "held", hold: { token, fare, expires: Math.min(asked + PREBOOKING_LASTS, ...ends) } };
}

const lacksCountry = ({ countryOfResidence: country }: Traveller, offers: Offer[]): boolean =>
  offers
    .flatMap(requiredOf)
    .some(({ possibleValues }) => !country || (possibleValues.length > 0 && !possibleValues.includes(country)));

const requestOf = (id: string, traveller: Traveller, offers: Offer[]) => ({
  // Declared as a date and time, but the specification's example is a date.
  passenger: { id, firstname: traveller.firstName, lastname: traveller.lastName, dateOfBirth: traveller.birthDate },
  offerPrebookings: offers.map((offer) => ({
    offerIdentifier: offer.offerIdentifier,
    ...(requiredOf(offer).length > 0 && { salesParameter: { [COUNTRY]: traveller.countryOfResidence } }),
  })),
});

function factsOf({ passengerId: id, ticketValidity: validity }: Offer, travellers: Traveller[]): TicketFacts {
  return {
    traveller: travellers.findIndex((_, position) => passengerId(position) === id),
    ...(validity && {
      validFrom: instantIn(`${validity.from.date}T${validity.from.time ?? "00:00"}`, ZONE),
      validUntil: instantIn(`${validity.to.date}T${validity.to.time ?? "23:59:59"}`, ZONE),
    }),
  };
}

/** An adult may have been priced at an assumed age, but SBB wants the one that the birth date gives on the day. */
function ageOf({ age, birthDate }: Traveller, { journeys: [outward] }: SellerOffer): number {
  if (!birthDate || !outward) return age;
  const day = isoDate(localDay(departureOf(outward).planned, ZONE));
  const real = Number(day.slice(0, 4)) - Number(birthDate.slice(0, 4)) - (day.slice(5) < birthDate.slice(5) ? 1 : 0);
  return Math.min(age, real) >= ADULT ? real : age;
}
