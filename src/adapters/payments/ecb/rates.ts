import { PerronError } from "../../../model/errors.ts";
import { HOUR, SECOND } from "../../../model/time.ts";
import type { ExchangeRates } from "../../../ports/booking/rates.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Connect } from "../../http/http.ts";
import { type DailyRates, readDailyRates } from "./daily.ts";

/** What a buyer may pay in, besides the seller's own currency. */
export const CHECKOUT_CURRENCIES = ["EUR", "USD", "GBP", "TRY", "CHF"];

/** The file changes once in a working day. */
const CACHE_MS = 3 * HOUR;
/** Leaves a tool call the time to go on with the last good rates. */
const PATIENCE = 4 * SECOND;

export interface EcbRates extends ExchangeRates {
  /** What the bank publishes now. Throws if it cannot be had. */
  published(context: RequestContext): Promise<DailyRates>;
}

/** The European Central Bank's reference rates. `url` is that of the daily file. */
export function ecbRates({ connect, url }: { connect: Connect; url: string }): EcbRates {
  const http = connect({ name: "The European Central Bank", url });
  let lastGood: DailyRates | undefined;

  const published = ({ signal }: RequestContext) =>
    http.send({
      method: "GET",
      path: "",
      signal,
      readOnly: { cacheMs: CACHE_MS },
      read: (reply) => readDailyRates(reply.text()),
    });

  async function latest({ signal }: RequestContext): Promise<DailyRates | undefined> {
    const patience = AbortSignal.timeout(PATIENCE);
    try {
      lastGood = await published({ signal: AbortSignal.any([signal, patience]) });
    } catch (error) {
      if (signal.aborted || !(patience.aborted || error instanceof PerronError)) throw error;
    }
    return lastGood;
  }

  return {
    published,
    async between(from, to, context) {
      if (!CHECKOUT_CURRENCIES.includes(to)) {
        const choices = [...new Set([from, ...CHECKOUT_CURRENCIES])].join(", ");
        throw new PerronError("INVALID_INPUT", `This offer cannot be paid in ${to}. Give one of ${choices}.`);
      }
      const rates = await latest(context);
      const [fromRate, toRate] = [rates?.perEuro[from], rates?.perEuro[to]];
      if (!rates || !fromRate || !toRate) return undefined;
      return { from: { currency: from, perEuro: fromRate }, to: { currency: to, perEuro: toRate }, date: rates.date };
    },
  };
}
