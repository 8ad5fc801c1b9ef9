import * as z from "zod/v4";
import { PerronError } from "../../../model/errors.ts";
import { text } from "../../tools/shared-arguments.ts";
import { translate } from "../translation.ts";
import { chosenOffer, common, passengers } from "./arguments.ts";
import { succeeded } from "./envelope.ts";
import { failed } from "./failure.ts";
import { offerIdOf } from "./ids.ts";
import { Session } from "./schemas.ts";
import { DEFAULT_LOCALE, wordsFor } from "./words.ts";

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
  failed,
  async run(args, useCases, { demo, ...given }) {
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
      throw new PerronError("SESSION_EXPIRED", `${purchase.nextStep} A new session needs a new \`idempotency_key\`.`);
    }
    const { presentSession } = await import("./replies/session.ts");
    return succeeded(presentSession(purchase, expires, wordsFor(args.locale)), args.trace_id, demo);
  },
});
