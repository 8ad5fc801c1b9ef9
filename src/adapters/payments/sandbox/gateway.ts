import type { Money } from "../../../model/money.ts";
import type { Payment } from "../../../model/sale.ts";
import type { Clock } from "../../../model/time.ts";
import type { Gateway, Reaction } from "../../../ports/booking/gateway.ts";
import type { IdempotentRequest } from "../../../ports/booking/request.ts";
import { type Faults, faultyStep, type Ledger } from "../../../ports/booking/sandbox.ts";
import { type Account, amendAccount, close, digest, roomFor, stateOf } from "./books.ts";
import { entryOf, pageOf, pathOf, servePage } from "./page.ts";

export interface SandboxGatewayOptions {
  ledger: Ledger;
  clock: Clock;
  faults?: Faults;
  /** Without it, a repeated `capture` or `refund` moves the money again. */
  deduplicates?: boolean;
  /** With it, an approved payment is charged, and never merely authorised. */
  chargesAtOnce?: boolean;
}

/** Takes pretend money on a page of its own, and keeps books of its own as a real gateway does. */
export function sandboxGateway(options: SandboxGatewayOptions): Gateway {
  const { ledger, clock, faults, deduplicates = true, chargesAtOnce = false } = options;

  const amend = ({ token }: Payment, change: (account: Account) => Account) =>
    amendAccount(ledger, token as string, clock(), change);

  const move =
    (kind: "captures" | "refunds", step: "capture" | "refund_payment") =>
    (payment: Payment, { minor, currency }: Money, request: IdempotentRequest) =>
      faultyStep(faults, step, request, async (verdict) => {
        const key = digest(kind, request.key);
        const { answers } = await amend(payment, (account) => {
          const earlier = account.answers[key];
          if (earlier !== undefined && deduplicates) return account;
          const fits = currency === account.approved?.currency && minor > 0 && minor <= roomFor(kind, account);
          // The worst that a real gateway could do: no limit stops the repeat of what it has accepted.
          const isAccepted = !verdict && (earlier === true || fits);
          const answered = { ...account, answers: { ...account.answers, [key]: isAccepted } };
          return isAccepted ? { ...answered, [kind]: [...account[kind], minor] } : answered;
        });
        return reaction(answers[key]);
      });

  return {
    name: "sandbox",
    test: true,
    deduplicates,
    origins: [],

    begin: ({ reference, amount, language, expires, returnUrl }, request) =>
      faultyStep(faults, "begin", request, async (verdict) => {
        if (verdict) throw new Error("The sandbox gateway was told to open no page.");
        const address = { secret: digest("page", request.key), reference, back: pathOf(returnUrl) };
        const terms = { asked: amount, language, expires, chargesAtOnce };
        const fresh: Account = { format: 1, ...terms, captures: [], refunds: [], answers: {} };
        const token = entryOf(address);
        await ledger.update<Account>(token, (account) => account ?? fresh);
        return { token, url: pageOf(address) };
      }),

    read: (payment, context) =>
      faultyStep(faults, "read", context, async (verdict) =>
        verdict ? { status: "unclear" } : stateOf(await amend(payment, (account) => account)),
      ),

    close: (payment, request) =>
      faultyStep(faults, "close", request, async (verdict) => {
        if (!verdict) await amend(payment, close);
      }),

    void: (payment, request) =>
      faultyStep(faults, "void", request, async (verdict) => {
        const { voided } = await amend(payment, (account) =>
          !verdict && stateOf(account).status === "authorised" ? { ...account, voided: true } : account,
        );
        return reaction(voided);
      }),

    capture: move("captures", "capture"),
    refund: move("refunds", "refund_payment"),
    serve: (request, notify) => servePage(request, { ledger, clock, notify }),
  };
}

const reaction = (isAccepted: boolean | undefined): Reaction => (isAccepted ? "accepted" : "refused");
