import { randomUUID } from "node:crypto";
import * as z from "zod/v4";
import type { Reaction } from "../../../ports/booking/gateway.ts";
import { ServiceError } from "../../http/failure.ts";
import type { Connect } from "../../http/http.ts";

export interface Account {
  url: string;
  merchant: string;
  merchantUser: string;
  merchantPassword: string;
}

/** `errorMsg` and the bank's texts are never read, as they may name the cardholder. */
const Outcome = z.object({
  responseCode: z.string(),
  errorCode: z
    .string()
    .regex(/^ERR\d{5}$/)
    .optional()
    .catch(undefined),
});
export type Outcome = z.infer<typeof Outcome>;

export interface PaytenAction<T> {
  action: string;
  /** An undefined value is left out. */
  fields: Record<string, string | undefined>;
  signal: AbortSignal;
  read(outcome: Outcome, reply: unknown): T;
}

export type Api = <T>(call: PaytenAction<T>) => Promise<T>;

export const APPROVED = "00";
const WAITING = "01";
const DECLINED = "99";

const BAD_CREDENTIALS = /^ERR10(015|020|047|053|060|192|193|195|196)$/;
/** No such payment, or not in a state or of an amount that allows this. */
const NOT_POSSIBLE = /^ERR1003[0-6]$/;
/** A system error, a bank that did not answer, or another operation under way: money may yet move. */
const IN_DOUBT = /^ERR10(019|078|132|161|200)$/;
/** Only `responseCode` counts, whichever HTTP status it comes with. */
const ERROR_STATUSES = Array.from({ length: 200 }, (_, index) => 400 + index);

const CHECK_CREDENTIALS =
  "Check PERRON_PAYTEN_MERCHANT, PERRON_PAYTEN_MERCHANT_USER and PERRON_PAYTEN_MERCHANT_PASSWORD, and that this server's address is allowed.";

/** Payten has one endpoint, which takes a form and answers in JSON. */
export function paytenApi(connect: Connect, account: Account): Api {
  const http = connect({ name: "Payten", url: account.url, whenRefused: CHECK_CREDENTIALS });
  return ({ action, fields, signal, read }) => {
    const body = new URLSearchParams({
      ACTION: action,
      MERCHANT: account.merchant,
      MERCHANTUSER: account.merchantUser,
      MERCHANTPASSWORD: account.merchantPassword,
    });
    for (const [name, value] of Object.entries(fields)) if (value !== undefined) body.set(name, value);
    return http.send({
      method: "POST",
      path: "",
      headers: { "content-type": "application/x-www-form-urlencoded; charset=UTF-8", accept: "application/json" },
      body: body.toString(),
      signal,
      // A query is retried, but never joins one that is under way, whose answer could be from before a payment.
      readOnly: action.startsWith("QUERY") ? { cacheMs: 0, key: randomUUID() } : undefined,
      expect: ERROR_STATUSES,
      read(response) {
        const reply: unknown = JSON.parse(response.text());
        const outcome = Outcome.parse(reply);
        if (BAD_CREDENTIALS.test(outcome.errorCode ?? "")) {
          throw new ServiceError("refused", `Payten refuses this server (${outcome.errorCode}). ${CHECK_CREDENTIALS}`);
        }
        return read(outcome, reply);
      },
    });
  };
}

export const failure = ({ errorCode = "no error code" }: Outcome): ServiceError =>
  new ServiceError("rejected", `Payten answered with an error (${errorCode}). Look it up in the merchant portal.`);

/** To a capture, void or refund. Throws unless the answer is definite. */
export function reactionOf(outcome: Outcome): Reaction {
  const { responseCode, errorCode = "" } = outcome;
  if (responseCode === APPROVED || responseCode === WAITING) return "accepted";
  if (NOT_POSSIBLE.test(errorCode) || (responseCode === DECLINED && !IN_DOUBT.test(errorCode))) return "refused";
  throw failure(outcome);
}
