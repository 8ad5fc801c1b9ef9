import { createHash, timingSafeEqual } from "node:crypto";
import type { PaymentRequest } from "../../../ports/booking/gateway.ts";

const ROUTE = /^\/payments\/payten\/return\/([A-Z0-9-]{1,64})$/;
const SIGNED_FIELDS = ["merchantPaymentId", "customerId", "sessionToken", "responseCode", "random"];

/** It names the order, so that a buyer finds their way back even if Payten's form is not as expected. */
export const returnRoute = ({ reference, returnUrl }: PaymentRequest): string =>
  new URL(`/payments/payten/return/${reference}`, returnUrl).href;

/** The signature covers neither the amount nor the transaction, so a genuine form proves no payment. */
export function isGenuine(form: URLSearchParams, secretKey: string): boolean {
  const signature = form.get("sdSha512") ?? "";
  if (!/^[\da-f]{128}$/i.test(signature)) return false;
  const signed = [...SIGNED_FIELDS.map((name) => form.get(name) ?? ""), secretKey].join("|");
  return timingSafeEqual(Buffer.from(signature, "hex"), createHash("sha512").update(signed).digest());
}

/** The browser comes back by a cross-site POST, without cookies. It gets them back on the GET that it is sent on to. */
export async function serveReturn(
  request: Request,
  secretKey: string,
  notify: (reference: string) => Promise<void>,
): Promise<Response> {
  const reference = ROUTE.exec(new URL(request.url).pathname)?.[1];
  if (!reference) return new Response("There is no such page.\n", { status: 404 });
  const form = new URLSearchParams(await request.text());
  if (isGenuine(form, secretKey) && form.get("merchantPaymentId")?.startsWith(`${reference}-`)) {
    // Someone who has just paid is not left on an error: the return page prompts again, and so does the poll.
    await notify(reference).catch(() => {});
  }
  return new Response(null, { status: 303, headers: { location: `/checkout/${reference}/return` } });
}
