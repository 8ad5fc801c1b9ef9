import * as z from "zod/v4";
import { ADULT_AGE } from "../../../booking/offers/party.ts";
import { PerronError } from "../../../model/errors.ts";
import { READ_ONLY } from "../../server/tool.ts";
import { flag } from "../../tools/shared-arguments.ts";
import { translate } from "../translation.ts";
import { ASSUMED_CHILD_AGE, common, passengers } from "./arguments.ts";
import { failed } from "./failure.ts";
import { Search } from "./schemas.ts";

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
  failed,
  async run(args, { bookingService }, { demo, ...context }) {
    const question = {
      from: args.origin,
      to: args.destination,
      time: args.date,
      travellers: travellersOf(args.passengers),
      class: CLASSES[args.class_preference ?? "any"],
      refundable: args.refundable_only,
      limit: MAX_OFFERS,
    };
    const reply = await (await bookingService()).dayOffers(question, { ...context, language: args.locale });
    return (await import("./replies/search.ts")).presentSearch(reply, args.trace_id, demo);
  },
});

function travellersOf({ adults, children, children_ages: given }: z.output<typeof passengers>): { age: number }[] {
  const ages = given?.length ? given : Array<number>(children ?? 0).fill(ASSUMED_CHILD_AGE);
  if (ages.length !== (children ?? ages.length)) {
    throw new PerronError(
      "INVALID_INPUT",
      `\`children\` is ${children}, but \`children_ages\` lists ${ages.length}. Give one age for each child.`,
    );
  }
  return [...Array<number>(adults).fill(ADULT_AGE), ...ages].map((age) => ({ age }));
}
