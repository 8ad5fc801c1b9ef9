import { headcountOf } from "../../../../booking/offers/party.ts";
import type { DayReply } from "../../../../booking/offers/question.ts";
import { plainText } from "../../../../lib/text.ts";
import { isoTime, utcTime } from "../../../../model/time.ts";
import { budgetFor, fitted, type ToolReply } from "../../../server/presentation.ts";
import type { ToolContext } from "../../../server/tool.ts";
import { type Content, succeeded } from "../envelope.ts";
import { newSearchId, offerRefOf } from "../ids.ts";
import type { Words } from "../locale.ts";
import { amountOf, berthOf, CLASS_CODES, cautions, feesOf, isAllowed, shareOf } from "./fare.ts";
import { connectionsOf, endsOf, outward, timesOf, trainOf, uncoveredOf } from "./journey.ts";

export function presentSearch(
  reply: DayReply,
  words: Words,
  traceId: string | undefined,
  context: ToolContext,
): Promise<ToolReply> {
  const searchId = newSearchId();
  return fitted(
    async ({ maxRows }) => {
      const offers = reply.offers.slice(0, maxRows);
      const content = contentOf({ ...reply, offers }, searchId, words);
      const notes = offers.length < reply.offers.length ? [words.notes.cut, ...content.notes] : content.notes;
      return { rows: offers.length, reply: succeeded({ ...content, notes }, traceId, context) };
    },
    false,
    budgetFor(false),
  );
}

function contentOf(
  { bound, party, offers, journeys, notes, credits }: DayReply,
  searchId: string,
  words: Words,
): Content {
  const rows = offers.map((offer) => {
    const journey = outward(journeys.filter(({ id }) => id === offer.journeyIds[0]));
    return { offer, journey, ...endsOf(journey) };
  });
  /** A city is named by its station, if all the trains use the same. */
  function nameAt(end: "from" | "to"): string {
    const [only, other] = new Set(rows.map((row) => row[end].name));
    return only !== undefined && other === undefined ? only : plainText(bound[end].name);
  }
  const route = { origin: nameAt("from"), destination: nameAt("to") };
  const shaped = rows.map(({ offer, journey, from, to }) => ({
    offer_ref: offerRefOf(offer.id, searchId),
    origin: from.name === route.origin ? undefined : from.name,
    destination: to.name === route.destination ? undefined : to.name,
    ...timesOf({ from, to }),
    ...trainOf(journey),
    price: shareOf(offer.price, party),
    total_price: amountOf(offer.price.total),
    comfort_class: CLASS_CODES[offer.class],
    accommodation: berthOf(offer.accommodation),
    // Sellers offer only what they have on sale.
    seats_available: true,
    is_refundable: isAllowed(offer.refundable),
    is_exchangeable: isAllowed(offer.exchangeable),
    fee_applies_to: feesOf(offer),
    connections: connectionsOf(journey, words),
    uncovered_legs: uncoveredOf(journey, offer.uncovered),
    offer_expires_at: utcTime(offer.expires),
  }));
  const { adults, children } = headcountOf(party);
  const test = offers.some((offer) => offer.test);
  return {
    fields: {
      search_id: searchId,
      route,
      date: isoTime(bound.time, bound.from.zone).slice(0, 10),
      passengers: { adults, children },
      offers: shaped,
      offers_count: shaped.length,
      search_expires_at: offers.length > 0 ? utcTime(Math.min(...offers.map(({ expires }) => expires))) : undefined,
      test: test || undefined,
    },
    notes: [
      ...notes,
      ...(shaped.some(({ price }) => price.average) ? [words.notes.average] : []),
      ...cautions(party, test, words),
    ],
    credits,
    words,
  };
}
