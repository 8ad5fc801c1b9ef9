import { isLoopback } from "../../lib/loopback.ts";
import type { Order } from "../../model/order.ts";

/** The pages are on the buyer's own computer, as over stdio, and so are gone whenever Perron does not run there. */
export const isLocal = (baseUrl: string): boolean => isLoopback(new URL(baseUrl).hostname);

/** Where an order's pages are. Made afresh each time, since the server's address may change. */
export function linksOf(baseUrl: string, { reference, access }: Pick<Order, "reference" | "access">) {
  const booking = `${baseUrl}/booking/${reference}`;
  const mailed = access.mailed.at(-1);
  return {
    checkout: `${baseUrl}/checkout/${reference}/${access.checkout}`,
    /** The gateway gets to see this one, so it holds no secret. */
    afterPayment: `${baseUrl}/checkout/${reference}/return`,
    /** These two work only with the cookie of the browser that paid, or of one that opened a mailed link. */
    booking,
    confirmRefund: (quoteId: string) => `${booking}/refund/${quoteId}`,
    /** For mail to the buyer, and nothing else. */
    mailed: mailed && `${booking}/key/${mailed.secret}`,
  };
}
