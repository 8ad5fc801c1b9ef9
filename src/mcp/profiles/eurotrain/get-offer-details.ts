import * as z from "zod/v4";
import { READ_ONLY } from "../../server/tool.ts";
import { translate } from "../translation.ts";
import { chosenOffer, common } from "./arguments.ts";
import { succeeded } from "./envelope.ts";
import { failed } from "./failure.ts";
import { offerIdOf } from "./ids.ts";
import { Details } from "./schemas.ts";
import { wordsFor } from "./words.ts";

export const getOfferDetails = translate({
  name: "get-offer-details",
  kind: "terms",
  title: "Read an offer's terms",
  description:
    "One offer's journey, price breakdown, and terms for refund, exchange, baggage and boarding. " +
    "What the seller does not state is left out: do not guess it. Next: create-booking-session.",
  annotations: READ_ONLY,
  input: z.object({ ...chosenOffer, ...common }),
  output: Details,
  failed,
  async run({ offer_ref, search_id, locale, trace_id }, { bookingService }, { demo }) {
    const reply = await (await bookingService()).terms(offerIdOf(offer_ref, search_id));
    const { presentDetails } = await import("./replies/details.ts");
    return succeeded(presentDetails(reply, offer_ref, wordsFor(locale)), trace_id, demo);
  },
});
