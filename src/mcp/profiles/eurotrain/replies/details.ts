import type { TermsReply } from "../../../../booking/offers/question.ts";
import { wordingOf } from "../../../../i18n/catalogue.ts";
import { fareIn } from "../../../../i18n/offer.ts";
import { escapeId, plainText } from "../../../../lib/text.ts";
import { checkInFor } from "../../../../model/check-in.ts";
import { type Journey, type Ride, ridesOf } from "../../../../model/journey.ts";
import type { PartyMember } from "../../../../model/offer.ts";
import type { Price } from "../../../../model/order.ts";
import { utcTime } from "../../../../model/time.ts";
import type { Content } from "../envelope.ts";
import type { Words } from "../locale.ts";
import { amountOf, berthOf, CLASS_CODES, cautions, chargesOf, feesOf, isAllowed, shareOf } from "./fare.ts";
import { connectionsOf, endsOf, longDate, outward, timesOf, trainOf, uncoveredOf } from "./journey.ts";

const MAX_TERM_LENGTH = 1500;

const stated = (text: string | undefined) => (text && plainText(text, MAX_TERM_LENGTH)) || undefined;

/** The original server's documents and its code name the same things differently, and both namings are given. */
export function presentDetails(reply: TermsReply, offerRef: string, words: Words): Content {
  const { offer, party, notes, credits } = reply;
  const { name, terms } = fareIn({ ...reply, fareName: offer.fareName }, wordingOf(words.locale));
  const journey = outward(reply.journeys);
  const train = trainOf(journey);
  const [mode, otherMode] = new Set(ridesOf(journey).map((ride) => ride.mode));
  const travelClass = {
    name: words.classes[offer.class],
    code: CLASS_CODES[offer.class],
    fare_name: plainText(name),
    accommodation: berthOf(offer.accommodation),
  };
  const rules = {
    is_refundable: isAllowed(offer.refundable),
    is_exchangeable: isAllowed(offer.exchangeable),
    refund_conditions: stated(terms.refund),
    exchange_conditions: stated(terms.exchange),
    baggage: stated(terms.baggage),
  };
  const boardingInfo = stated(terms.checkIn);
  const checkIn = longestCheckIn(journey);
  return {
    fields: {
      offer_ref: offerRef,
      journey: shapeJourney(journey, words),
      train: {
        ...train,
        operator_name: train.operator,
        train_type: mode && !otherMode ? words.trainTypes[mode] : undefined,
      },
      class_info: travelClass,
      class: travelClass,
      refund_policy: { refundable: rules.is_refundable, conditions: rules.refund_conditions },
      exchange_policy: { exchangeable: rules.is_exchangeable, conditions: rules.exchange_conditions },
      fee_applies_to: feesOf(offer),
      baggage: { included: rules.baggage },
      boarding: {
        check_in_minutes: checkIn?.minutes,
        check_in_station: checkIn?.station,
        boarding_info: boardingInfo && [boardingInfo],
      },
      rules,
      ...shapePrices(offer.price, party),
      connections: connectionsOf(journey, words),
      uncovered_legs: uncoveredOf(journey, offer.uncovered),
      offer_valid_until: utcTime(offer.expires),
      offer_expires_at: utcTime(offer.expires),
      test: offer.test || undefined,
    },
    notes: [
      ...notes,
      words.notes.terms,
      ...(checkIn ? [words.notes.checkIn] : []),
      { code: "fee_kept" },
      ...cautions(party, offer.test, words),
    ],
    credits,
    words,
  };
}

/** The family has one figure for a journey, so it is the one that is worst to miss. Each leg has its own. */
function longestCheckIn(journey: Journey) {
  const rides = ridesOf(journey);
  return rides
    .flatMap((ride) => {
      const checkIn = checkInFor(ride, rides);
      return checkIn ? { minutes: checkIn.minutes, station: plainText(ride.from.stop.name) } : [];
    })
    .sort((a, b) => b.minutes - a.minutes)[0];
}

function shapeJourney(journey: Journey, words: Words) {
  const { from, to } = endsOf(journey);
  const rides = ridesOf(journey);
  return {
    origin: from.name,
    destination: to.name,
    origin_code: escapeId(from.stop.id),
    destination_code: escapeId(to.stop.id),
    date: from.date,
    ...timesOf({ from, to }),
    date_formatted: longDate(from, words),
    departure_formatted: from.clock,
    arrival_formatted: to.clock,
    legs: rides.length > 1 ? rides.map((ride) => shapeLeg(ride, rides)) : undefined,
  };
}

function shapeLeg(ride: Ride, rides: Ride[]) {
  const part: Journey = { legs: [ride] };
  const { from, to } = endsOf(part);
  return {
    origin: from.name,
    destination: to.name,
    departure: from.clock,
    arrival: to.clock,
    ...trainOf(part),
    check_in_minutes: checkInFor(ride, rides)?.minutes,
  };
}

/** `ticket_price` is the party's in the one, and a passenger's in the other. */
function shapePrices(price: Price, party: PartyMember[]) {
  const share = shareOf(price, party);
  const both = { ...chargesOf(price), per_passenger: share.amount, per_passenger_is_average: share.average };
  const total = amountOf(price.total);
  return {
    price_breakdown: { ...both, total, passengers: party.length },
    pricing: {
      ...both,
      ticket_price: share.amount,
      ticket_total: both.ticket_price,
      total_price: total,
      passenger_count: party.length,
    },
  };
}
