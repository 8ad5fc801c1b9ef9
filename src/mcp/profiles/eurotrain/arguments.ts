import * as z from "zod/v4";
import { OLDEST_CHILD } from "../../../booking/offers/party.ts";
import { tidyId } from "../../../lib/text.ts";
import { language, text } from "../../tools/shared-arguments.ts";

export const MAX_TRACE_LENGTH = 100;

const hexId = (prefix: string) =>
  z
    .string()
    .max(60)
    .overwrite(tidyId)
    .refine((id) => new RegExp(`^${prefix}_[0-9a-f]{16}$`).test(id), `${prefix}_ and 16 hex digits`);

export const chosenOffer = {
  offer_ref: hexId("offer").describe("From search-trains"),
  search_id: hexId("search").describe("Of the search that gave the offer"),
};

/** Still a child's fare with the main carriers, and too old to ride free, so its ticket holds for the most children. */
export const ASSUMED_CHILD_AGE = 11;

export const passengers = z.object({
  adults: z.int().min(1).max(9),
  children: z.int().min(0).max(9).optional().describe("Under 18"),
  children_ages: z
    .array(z.int().min(0).max(OLDEST_CHILD))
    .max(9)
    .optional()
    .describe(`On the day of travel. Ask for them: without, each child is priced as aged ${ASSUMED_CHILD_AGE}`),
});

/** Every tool takes these. */
export const common = {
  locale: language.describe("The traveller's: tr-TR (default), en-GB"),
  trace_id: text("Comes back in the reply", MAX_TRACE_LENGTH),
};
