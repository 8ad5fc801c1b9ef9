import { XMLParser } from "fast-xml-parser";
import * as z from "zod/v4";
import { invalidInput, PerronError } from "../../../model/errors.ts";
import { HOUR, SECOND } from "../../../model/time.ts";
import type { ExchangeRates } from "../../../ports/booking/rates.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Connect } from "../../http/http.ts";

/** What a buyer may pay in, besides the seller's own currency. */
export const CHECKOUT_CURRENCIES = ["EUR", "USD", "GBP", "TRY", "CHF"];

/** The file changes once in a working day. */
const CACHE_MS = 3 * HOUR;
/** Leaves a tool call the time to go on with the last good rates. */
const PATIENCE = 4 * SECOND;

export interface DailyRates {
  /** `2027-02-01` */
  date: string;
  /** By currency, as decimal text. */
  perEuro: Record<string, string>;
}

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
        const choices = [...new Set([from, ...CHECKOUT_CURRENCIES])];
        throw invalidInput({ code: "currency_not_taken", currency: to, choices });
      }
      const rates = await latest(context);
      const [fromRate, toRate] = [rates?.perEuro[from], rates?.perEuro[to]];
      if (!rates || !fromRate || !toRate) return undefined;
      return { from: { currency: from, perEuro: fromRate }, to: { currency: to, perEuro: toRate }, date: rates.date };
    },
  };
}

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  removeNSPrefix: true,
  processEntities: false,
  isArray: (name) => name === "Cube",
});

const Day = z.object({ time: z.iso.date(), Cube: z.array(z.unknown()) });
const Daily = z.object({ Envelope: z.object({ Cube: z.tuple([z.object({ Cube: z.tuple([Day]) })]) }) });
const Quote = z.object({
  currency: z.string().regex(/^[A-Z]{3}$/),
  rate: z.string().regex(/^(?=.*[1-9])\d{1,9}(\.\d{1,9})?$/),
});

/** Reads `eurofxref-daily.xml`. A currency without a usable rate is left out, and costs the others nothing. */
function readDailyRates(xml: string): DailyRates {
  const [day] = Daily.parse(parser.parse(xml, true)).Envelope.Cube[0].Cube;
  const quotes = day.Cube.flatMap((cube) => Quote.safeParse(cube).data ?? []);
  if (quotes.length === 0) throw new Error("The file has no rates.");
  const perEuro = Object.fromEntries(quotes.map(({ currency, rate }) => [currency, rate]));
  return { date: day.time, perEuro: { ...perEuro, EUR: "1" } };
}
