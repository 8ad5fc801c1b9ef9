import { plainText } from "../../../lib/text.ts";
import { formatMoney } from "../../../model/money.ts";
import type { Flexibility } from "../../../model/offer.ts";
import { isoTime } from "../../../model/time.ts";
import { statedFlexibility, strictest } from "../flexibility.ts";
import type { Offer, Part } from "./offer-schema.ts";

/** The admissions decide. A paid extra that does not come back is in effect a fee. */
export function flexibilityOf(admissions: (string | undefined)[], paidExtras: (string | undefined)[]): Flexibility {
  const fare = strictest(admissions.map(statedFlexibility));
  return fare === "yes" && paidExtras.some((stated) => stated !== "YES") ? "with_fee" : fare;
}

/** The products' own words, then the fees that the parts list. */
export function termOf(kind: "REFUND" | "EXCHANGE", products: Offer["products"], parts: Part[], zone: string) {
  const words = products.flatMap(({ conditions }) => conditions.filter(({ type }) => type === kind));
  const when = (word: string, time?: number) => (time === undefined ? "" : ` ${word} ${isoTime(time, zone)}`);
  const fees = parts.flatMap(({ summary = "ticket", afterSalesConditions, afterSaleConditions }) =>
    [...afterSalesConditions, ...afterSaleConditions].flatMap(({ condition, afterSaleFee, validFrom, validUntil }) =>
      condition === kind && afterSaleFee
        ? `Fee of ${formatMoney(afterSaleFee)} per ${summary}${when("from", validFrom)}${when("until", validUntil)}.`
        : [],
    ),
  );
  return (
    plainText([...new Set([...words.map(({ description }) => description), ...fees])].join(" "), 1000) || undefined
  );
}
