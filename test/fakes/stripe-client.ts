import { connector } from "../../src/adapters/http/client.ts";
import { stripe } from "../../src/app/selling/providers/stripe.ts";

const ignore = () => {};
const log = { debug: ignore, info: ignore, warn: ignore, error: ignore };

/** The gateway as these settings make it, on an HTTP client of its own. Nothing of Stripe's may be cached. */
export function openStripe(settings, clock) {
  if (!settings.PERRON_STRIPE_URL) throw new Error("A test must name its own server.");
  const provider = stripe((name, kind) => settings[name] && kind.parse(settings[name]));
  return provider.open({ clock, connect: connector({ userAgent: "perron-test", cache: undefined, clock, log }) });
}
