import { decodeHTMLStrict } from "entities/decode";
import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { Accommodation, Flexibility } from "../../../model/offer.ts";
import { statedFlexibility, strictest } from "../fares.ts";
import type { PhrasedOffer } from "../phrased.ts";

const Text = z.string().nullish();

/** A carrier's fare. An offer is made of one or more. */
export const Product = z.object({
  code: z.string(),
  type: Text,
  label: Text,
  marketingCarrier: Text,
  refundable: Text,
  exchangeable: Text,
  conditions: Text,
  fare: z.object({ conditions: Text }).nullish(),
  cabinClass: z.object({ label: Text, type: z.object({ code: Text }).nullish() }).nullish(),
});
export type Product = z.infer<typeof Product>;

const RULES = {
  refundable: { heading: /^(refunds?:|non.refundable)/i, denial: /^(refunds?: )?non.refundable(\.?$|, non.exch)/i },
  exchangeable: {
    heading: /^(exchanges?:|(non.refundable, )?non.exchangeable)/i,
    denial: /^(exchanges?: |non.refundable, )?non.exchangeable\.?$/i,
  },
};
type Rule = keyof typeof RULES;

type Conditions = Pick<PhrasedOffer, "fareName" | "accommodation" | "refundable" | "exchangeable" | "terms">;

export function conditionsOf(products: Product[]): Conditions {
  const ofAll = (rule: Rule) => strictest(products.map((product) => flexibilityOf(product, rule)));
  const berths = products.map(berthOf);
  return {
    fareName: plainText([...new Set(products.flatMap(({ label }) => label ?? []))].join(" + ")) || { code: "ticket" },
    accommodation: berths.includes("sleeper") ? "sleeper" : berths.includes("couchette") ? "couchette" : "seat",
    refundable: ofAll("refundable"),
    exchangeable: ofAll("exchangeable"),
    terms: {
      refund: termOf(products, RULES.refundable.heading),
      exchange: termOf(products, RULES.exchangeable.heading),
      checkIn: termOf(products, /\b(gates close|check-in)\b/i),
    },
  };
}

/** Some fares are flagged as refundable on conditions, and the conditions are "Non refundable." */
const flexibilityOf = (product: Product, rule: Rule): Flexibility =>
  paragraphsOf(product).some((paragraph) => RULES[rule].denial.test(paragraph))
    ? "no"
    : statedFlexibility(product[rule]);

function berthOf({ cabinClass }: Product): Accommodation {
  const kind = cabinClass?.type?.code ?? cabinClass?.label ?? "";
  return /couchette/i.test(kind) ? "couchette" : /sleeper/i.test(kind) ? "sleeper" : "seat";
}

/** Where the fares differ, each text is headed by the fare that it is about. */
function termOf(products: Product[], topic: RegExp): string | undefined {
  const texts = products.map((product) =>
    paragraphsOf(product)
      .filter((paragraph) => topic.test(paragraph))
      .join(" "),
  );
  if (new Set(texts).size === 1) return texts[0] || undefined;
  const headed = products.flatMap(({ marketingCarrier, label }, index) =>
    texts[index] ? `${plainText(`${marketingCarrier ?? ""} ${label ?? ""}`)}: ${texts[index]}` : [],
  );
  return [...new Set(headed)].join(" ") || undefined;
}

/** A search's hundreds of offers and pairs share a few products. */
const paragraphs = new WeakMap<Product, string[]>();

function paragraphsOf(product: Product): string[] {
  const known =
    paragraphs.get(product) ??
    decodeHTMLStrict(product.fare?.conditions ?? product.conditions ?? "")
      .split(/<\/?p>/i)
      .map((paragraph) => plainText(paragraph, 800));
  paragraphs.set(product, known);
  return known;
}
