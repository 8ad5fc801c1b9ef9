import { createHash, timingSafeEqual } from "node:crypto";
import * as z from "zod/v4";
import { purchaseTitle } from "../../../i18n/amounts.ts";
import { decimalAmount } from "../../../model/money.ts";
import { type Clock, HOUR, type Instant } from "../../../model/time.ts";
import { WordedError } from "../../../model/worded-error.ts";
import type { PaymentRequest } from "../../../ports/booking/gateway.ts";
import { APPROVED, type Api, failure, type Outcome } from "./api.ts";

/** One hosted page. */
export interface Session {
  /** Opens the page and the buyer's details, so it is a secret. */
  token: string;
  /** By then it takes no money, whatever Payten says of it. */
  over: Instant;
}

const LONGEST_EMAIL = 64;
const LONGEST_RETURN_URL = 256;
/** For a buyer who is still with their bank's 3-D Secure when the page lapses. */
const GRACE = HOUR;

const Opened = z.object({ sessionToken: z.string().regex(/^[!-~]+$/) });

/** The session is invalid, or finished. */
const hasEnded = ({ errorCode }: Outcome): boolean => errorCode === "ERR10096" || errorCode === "ERR10097";

export async function openSession(
  api: Api,
  request: PaymentRequest & { merchantPaymentId: string },
  clock: Clock,
  signal: AbortSignal,
): Promise<Session> {
  const { reference, amount, email } = request;
  const returnUrl = returnRoute(request);
  if (returnUrl.length > LONGEST_RETURN_URL) {
    const message = `Payten takes a return address of up to ${LONGEST_RETURN_URL} characters. Use a shorter PERRON_PUBLIC_URL.`;
    throw new WordedError("INVALID_INPUT", message);
  }
  // Only whole hours are known to be understood. The page is closed on time by `killSession`.
  const hours = Math.max(1, Math.ceil((request.expires - request.made) / HOUR));
  const description = purchaseTitle(request);
  const item = { code: reference, name: description, description, quantity: 1, amount: Number(decimalAmount(amount)) };
  const token = await api({
    action: "SESSIONTOKEN",
    fields: {
      SESSIONTYPE: "PAYMENTSESSION",
      SESSIONEXPIRY: `${hours}h`,
      MERCHANTPAYMENTID: request.merchantPaymentId,
      AMOUNT: decimalAmount(amount),
      CURRENCY: amount.currency,
      RETURNURL: returnUrl,
      // One for each order, so that a card saved by one buyer is never offered to another.
      CUSTOMER: reference,
      CUSTOMEREMAIL: email.length <= LONGEST_EMAIL ? email : undefined,
      // A language that the installation lacks is an error, not a fallback.
      LANGUAGE: request.language === "tr" ? "tr" : "en",
      // Encoded once here and again with the form, as Payten's samples do.
      ORDERITEMS: encodeURIComponent(JSON.stringify([item])),
    },
    signal,
    read(outcome, reply) {
      if (outcome.responseCode !== APPROVED) throw failure(outcome);
      return Opened.parse(reply).sessionToken;
    },
  });
  return { token, over: clock() + hours * HOUR + GRACE };
}

/** The rest of this reply holds the merchant's secret key and the buyer's details, and is never read. */
export const sessionHasEnded = (api: Api, { token }: Session, signal: AbortSignal): Promise<boolean> =>
  api({ action: "QUERYSESSION", fields: { SESSIONTOKEN: token }, signal, read: hasEnded });

export const killSession = (api: Api, { token }: Session, signal: AbortSignal): Promise<void> =>
  api({
    action: "SESSIONKILL",
    fields: { SESSIONTOKEN: token },
    signal,
    read(outcome) {
      if (outcome.responseCode !== APPROVED && !hasEnded(outcome)) throw failure(outcome);
    },
  });

const RETURN_ROUTE = /^\/payments\/payten\/return\/([A-Z0-9-]{1,64})$/;
const SIGNED_FIELDS = ["merchantPaymentId", "customerId", "sessionToken", "responseCode", "random"];

/** It names the order, so that a buyer finds their way back even if Payten's form is not as expected. */
const returnRoute = ({ reference, returnUrl }: PaymentRequest): string =>
  new URL(`/payments/payten/return/${reference}`, returnUrl).href;

/** The browser comes back by a cross-site POST, without cookies. It gets them back on the GET that it is sent on to. */
export async function serveReturn(
  request: Request,
  secretKey: string,
  notify: (reference: string) => Promise<void>,
): Promise<Response> {
  const reference = RETURN_ROUTE.exec(new URL(request.url).pathname)?.[1];
  if (!reference) return new Response("There is no such page.\n", { status: 404 });
  const form = new URLSearchParams(await request.text());
  if (isGenuine(form, secretKey) && form.get("merchantPaymentId")?.startsWith(`${reference}-`)) {
    // Someone who has just paid is not left on an error: the return page prompts again, and so does the poll.
    await notify(reference).catch(() => {});
  }
  return new Response(null, { status: 303, headers: { location: `/checkout/${reference}/return` } });
}

/** The signature covers neither the amount nor the transaction, so a genuine form proves no payment. */
export function isGenuine(form: URLSearchParams, secretKey: string): boolean {
  const signature = form.get("sdSha512") ?? "";
  if (!/^[\da-f]{128}$/i.test(signature)) return false;
  const signed = [...SIGNED_FIELDS.map((name) => form.get(name) ?? ""), secretKey].join("|");
  return timingSafeEqual(Buffer.from(signature, "hex"), createHash("sha512").update(signed).digest());
}
