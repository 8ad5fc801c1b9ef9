import * as z from "zod/v4";
import { ADULT_AGE, CHILD_AGE, OLDEST_CHILD } from "../../../booking/offers/party.ts";
import { tidyId } from "../../../lib/text.ts";
import { WordedError } from "../../../model/worded-error.ts";
import { READ_ONLY } from "../../server/tool.ts";
import { flag, id, language, text } from "../../tools/shared-arguments.ts";
import { translate } from "../translation.ts";
import { succeeded } from "./envelope.ts";
import { failed } from "./failure.ts";
import { MAX_TRACE_LENGTH, offerIdOf } from "./ids.ts";
import { DEFAULT_LOCALE, wordsFor } from "./locale.ts";
import { Details, Search, Session, Status } from "./schemas.ts";

/** The original's documents show a shorter id than its code takes. Such a one is unknown, not malformed. */
const hexId = (prefix: string) =>
  z
    .string()
    .max(60)
    .overwrite(tidyId)
    .refine((id) => new RegExp(`^${prefix}_[0-9a-f]{12,16}$`).test(id), `${prefix}_ and 16 hex digits`);

const chosenOffer = {
  offer_ref: hexId("offer").describe("From search-trains"),
  search_id: hexId("search").describe("Of the search that gave the offer"),
};

const passengers = z.object({
  adults: z.int().min(1).max(9),
  children: z.int().min(0).max(9).optional().describe("Under 18"),
  children_ages: z
    .array(z.int().min(0).max(OLDEST_CHILD))
    .max(9)
    .optional()
    .describe(
      `On the day of travel. Ask for them: without, prices are for age ${CHILD_AGE} until the checkout page asks`,
    ),
});

const SHARED = {
  failed,
  vocabulary: {
    means: {
      offers: "search-trains",
      checkout: "create-booking-session",
      checkoutUrl: "checkout_url",
      booking: "get-booking-status",
      bookingUrl: "download_url",
    },
    referencePrefix: "ET-",
  },
  spellings: {
    from: "origin",
    to: "destination",
    time: "date",
    class: "class_preference",
    refundable: "refundable_only",
  },
};

/** Every tool takes these. */
const common = {
  locale: language.describe("The traveller's: tr-TR (default), en-GB"),
  trace_id: text("Comes back in the reply", MAX_TRACE_LENGTH),
};

/** So many fit into a reply. */
const MAX_OFFERS = 60;
const CLASSES = { standard: "second", first: "first", any: undefined } as const;

const station = z.string().max(200).describe("A code such as FRPAR, or a name");

export const searchTrains = translate({
  name: "search-trains",
  kind: "offers",
  title: "Search trains",
  description:
    "A day's trains between two stations or cities, with their fares, by departure. `price` is for one passenger " +
    "before the service fee; `total_price` is what the whole party pays. Reserves nothing. " +
    "Next: get-offer-details or create-booking-session.",
  annotations: READ_ONLY,
  input: z.object({
    origin: station,
    destination: station,
    date: z.string().max(100).describe("YYYY-MM-DD. With a time of day (2027-03-10 14:00), the trains from then on"),
    passengers,
    class_preference: z.enum(["standard", "first", "any"]).optional(),
    refundable_only: flag("Only fares that can be refunded, perhaps for a fee"),
    ...common,
  }),
  output: Search,
  ...SHARED,
  async run(args, { bookingService }, context) {
    const question = {
      from: args.origin,
      to: args.destination,
      time: args.date,
      travellers: travellersOf(args.passengers),
      class: CLASSES[args.class_preference ?? "any"],
      refundable: args.refundable_only,
      limit: MAX_OFFERS,
    };
    const reply = await (await bookingService()).dayOffers(question, {
      ...context,
      language: args.locale ?? DEFAULT_LOCALE,
    });
    return (await import("./replies/search.ts")).presentSearch(reply, wordsFor(args.locale), args.trace_id, context);
  },
});

function travellersOf({ adults, children, children_ages: given }: z.output<typeof passengers>) {
  const ages = given?.length ? given : Array<undefined>(children ?? 0).fill(undefined);
  if (ages.length !== (children ?? ages.length)) {
    throw new WordedError(
      "INVALID_INPUT",
      `\`children\` is ${children}, but \`children_ages\` lists ${ages.length}. Give one age for each child.`,
    );
  }
  return [
    ...Array.from({ length: adults }, () => ({ age: ADULT_AGE })),
    ...ages.map((age) => ({ age, isChild: true })),
  ];
}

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
  ...SHARED,
  async run({ offer_ref, search_id, locale, trace_id }, { bookingService }, context) {
    const reply = await (await bookingService()).terms(offerIdOf(offer_ref, search_id), context);
    const { presentDetails } = await import("./replies/details.ts");
    return succeeded(presentDetails(reply, offer_ref, wordsFor(locale)), trace_id, context);
  },
});

export const createBookingSession = translate({
  name: "create-booking-session",
  kind: "checkouts",
  title: "Start a checkout",
  description:
    "Gives the link to a page where the traveller enters their details and pays for the chosen offer, and the " +
    "booking_reference. Never ask for names or card details yourself. Books and charges nothing. " +
    "Next: get-booking-status.",
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  input: z.object({
    ...chosenOffer,
    passengers: passengers.describe("As in the search"),
    currency: text("To pay in, such as EUR, USD, GBP or TRY. Default the offer's", 20),
    idempotency_key: text("A repeat with this key gives the same session", 64),
    ...common,
  }),
  output: Session,
  ...SHARED,
  async run(args, useCases, given) {
    const bookingService = await useCases.bookingService();
    const context = { ...given, language: args.locale ?? DEFAULT_LOCALE };
    const { adults, children_ages: ages, children = ages?.length ?? 0 } = args.passengers;
    const question = {
      offerId: offerIdOf(args.offer_ref, args.search_id),
      headcount: { adults, children, childAges: ages?.length ? ages : undefined },
      currency: args.currency,
      idempotencyKey: args.idempotency_key,
    };
    const { reference, expires } = await bookingService.checkout(question, context);
    const purchase = await bookingService.purchase(reference, context);
    if (purchase.status === "expired" || purchase.status === "failed") {
      const over = "That session is over, and a new one needs a new `idempotency_key`.";
      throw new WordedError("SESSION_EXPIRED", over).withNotes(purchase.nextStep);
    }
    const { presentSession } = await import("./replies/purchase.ts");
    return succeeded(presentSession(purchase, expires, wordsFor(args.locale)), args.trace_id, context);
  },
});

export const getBookingStatus = translate({
  name: "get-booking-status",
  kind: "bookings",
  title: "Check a booking",
  description: "How a booking stands, what to do next, and where its tickets are. Only CONFIRMED means booked.",
  annotations: READ_ONLY,
  input: z.object({
    booking_reference: id("ET-... from create-booking-session, or PN-... from the traveller's page or mail"),
    ...common,
  }),
  output: Status,
  ...SHARED,
  async run({ booking_reference, locale, trace_id }, { bookingService }, context) {
    const reply = await (await bookingService()).purchase(booking_reference, context);
    const { presentStatus } = await import("./replies/purchase.ts");
    return succeeded(presentStatus(reply, wordsFor(locale)), trace_id, context);
  },
});
