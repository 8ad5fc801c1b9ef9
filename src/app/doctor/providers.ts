import { CHECKOUT_CURRENCIES, type EcbRates } from "../../adapters/payments/ecb/rates.ts";
import type { Clock } from "../../model/time.ts";
import { RATE_LASTS } from "../../ports/booking/rates.ts";
import type { RequestContext } from "../../ports/context.ts";
import { type AdapterParts, bookingAdapters } from "../selling/adapters.ts";
import { type Check, finding } from "./check.ts";
import { causeOf } from "./services.ts";

interface Provider {
  name: string;
  test: boolean;
  check?(context: RequestContext): Promise<void>;
}

/** Of the sellers, the gateway and the exchange rates. Nothing is bought. */
export async function providerChecks(parts: Omit<AdapterParts, "baseUrl">): Promise<Check[]> {
  if (!parts.settings.booking.gateway) return [];
  const adapters = bookingAdapters({
    ...parts,
    baseUrl: () => Promise.reject(new Error("The doctor makes no links.")),
  });
  const [sellers, gateway, rates] = await Promise.all([adapters.sellers(), adapters.gateway(), adapters.rates()]);
  return [...[...sellers, gateway].flatMap(credentialsCheck), ...(rates ? [ratesCheck(rates, parts.clock)] : [])];
}

function credentialsCheck(provider: Provider): Check[] {
  const subject = provider.name;
  async function run(signal: AbortSignal) {
    try {
      await provider.check?.({ signal });
    } catch (error) {
      const prefix = `PERRON_${subject.toUpperCase().replaceAll("-", "_")}`;
      return [finding("failed", subject, `${causeOf(error)} Check the ${prefix}_* settings.`)];
    }
    return [finding("ok", subject, `Accepts the ${provider.test ? "test" : "live"} credentials.`)];
  }
  return provider.check ? [{ subject, run }] : [];
}

/** Only ever a warning, since tickets still sell in the seller's currency. */
function ratesCheck(rates: EcbRates, clock: Clock): Check {
  const subject = "exchange rates";
  const warn = (cause: string) => [
    finding("warning", subject, `${cause} Paying in another currency may be refused. Check PERRON_ECB_URL.`),
  ];
  async function run(signal: AbortSignal) {
    const published = await rates.published({ signal }).catch(causeOf);
    if (typeof published === "string") return warn(published);
    const { date, perEuro } = published;
    const lacking = CHECKOUT_CURRENCIES.filter((currency) => !perEuro[currency]);
    if (clock() - Date.parse(date) >= RATE_LASTS) return warn(`The latest are of ${date}, which is too old.`);
    if (lacking.length > 0) return warn(`There is none for ${lacking.join(", ")}.`);
    return [finding("ok", subject, `The European Central Bank's of ${date}.`)];
  }
  return { subject, run, ifSilent: "warning" };
}
