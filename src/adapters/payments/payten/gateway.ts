import { randomBytes } from "node:crypto";
import { decimalAmount } from "../../../model/money.ts";
import type { Payment } from "../../../model/sale.ts";
import type { Clock } from "../../../model/time.ts";
import type { Gateway } from "../../../ports/booking/gateway.ts";
import { NotSent } from "../../../ports/booking/request.ts";
import { ServiceError } from "../../http/failure.ts";
import type { Connect } from "../../http/http.ts";
import { type Account, paytenApi, reactionOf } from "./api.ts";
import { killSession, openSession, type Session, serveReturn, sessionHasEnded } from "./session.ts";
import { fold, queryTransactions } from "./transactions.ts";

export interface PaytenSettings extends Account {
  secretKey: string;
  /** The hosted page's address, up to the session token. */
  pageUrl: string;
  test: boolean;
}

interface PaytenToken {
  merchantPaymentId: string;
  session: Session;
}

const tokenOf = ({ token }: Payment) => token as PaytenToken;

/** A new one for each page: what Payten does when an id comes twice is not known. */
const newPaymentId = (reference: string): string => `${reference}-${randomBytes(6).toString("hex")}`;

export function paytenGateway(
  settings: PaytenSettings,
  { connect, clock }: { connect: Connect; clock: Clock },
): Gateway {
  const api = paytenApi(connect, settings);
  const pagePrefix = /[/=]$/.test(settings.pageUrl) ? settings.pageUrl : `${settings.pageUrl}/`;

  const summaryOf = async (payment: Payment, signal: AbortSignal) =>
    fold(await queryTransactions(api, tokenOf(payment).merchantPaymentId, signal));

  /** What to act on. Our own id will not do for that once a payment has several transactions (ERR10100). */
  async function target(payment: Payment, signal: AbortSignal) {
    const { state, pgTranId } = await summaryOf(payment, signal).catch((error) => Promise.reject(new NotSent(error)));
    const status = state?.status;
    if (status === "unclear" || ((status === "authorised" || status === "charged") && !pgTranId)) {
      throw new ServiceError("unreadable", "Payten's transactions are unclear. Look at them in the merchant portal.");
    }
    const send = (action: string, fields: Record<string, string> = {}) =>
      api({ action, fields: { PGTRANID: pgTranId, ...fields }, signal, read: reactionOf });
    return { status, send };
  }

  return {
    name: "payten",
    test: settings.test,
    deduplicates: false,
    origins: [new URL(pagePrefix).origin],

    async check({ signal }) {
      await queryTransactions(api, newPaymentId("CHECK"), signal);
    },

    async begin(request, { signal }) {
      const merchantPaymentId = newPaymentId(request.reference);
      const session = await openSession(api, { ...request, merchantPaymentId }, clock, signal);
      const token: PaytenToken = { merchantPaymentId, session };
      return { token, url: pagePrefix + encodeURIComponent(session.token) };
    },

    async read(payment, { signal }) {
      const { session } = tokenOf(payment);
      const wasOver = clock() >= session.over;
      const { state } = await summaryOf(payment, signal);
      if (state) return state;
      if (wasOver) return { status: "closed" };
      if (!(await sessionHasEnded(api, session, signal))) return { status: "open" };
      // Paying ends a session too, so only a list from after its end shows that nothing was paid.
      return (await summaryOf(payment, signal)).state ?? { status: "closed" };
    },

    close: (payment, { signal }) => killSession(api, tokenOf(payment).session, signal),

    async capture(payment, amount, { signal }) {
      const { status, send } = await target(payment, signal);
      if (status === "authorised") return send("POSTAUTH", { AMOUNT: decimalAmount(amount) });
      return status === "charged" ? "accepted" : "refused";
    },

    async void(payment, { signal }) {
      const { status, send } = await target(payment, signal);
      if (status === "authorised") return send("VOID");
      return status === "closed" ? "accepted" : "refused";
    },

    async refund(payment, amount, { signal, whole }) {
      const { status, send } = await target(payment, signal);
      if (status !== "charged") return "refused";
      // Until the day is settled a charge can be voided. A void in doubt throws, so that no refund follows it.
      if (whole && (await send("VOID")) === "accepted") return "accepted";
      return send("REFUND", { AMOUNT: decimalAmount(amount), CURRENCY: amount.currency });
    },

    serve: (request, notify) => serveReturn(request, settings.secretKey, notify),
  };
}
