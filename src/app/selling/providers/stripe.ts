import type { Gateway } from "../../../ports/booking/gateway.ts";
import { apiKey, type SettingKind, serviceUrl, yesOrNo } from "../../setting-kinds.ts";
import type { Providers } from "./provider.ts";

const keyLike = (pattern: RegExp, allowed: string): SettingKind<string> => ({
  allowed,
  personal: true,
  parse: (text) => pattern.exec(apiKey.parse(text) ?? "")?.[0],
});

const SECRET_KEY = keyLike(/^[sr]k_(test|live)_.+/, "a key that starts with sk_live_, sk_test_, rk_live_ or rk_test_");
const WEBHOOK_SECRET = keyLike(/^whsec_.+/, "the endpoint's signing secret, which starts with whsec_");

export const stripe: Providers<Gateway>[string] = (variable) => {
  /** A secret key, or a restricted one that may write Checkout Sessions, PaymentIntents and Refunds. */
  const secretKey = variable("PERRON_STRIPE_SECRET_KEY", SECRET_KEY) ?? "";
  /** Proves that a [webhook](../providers.md#stripe) comes from Stripe. */
  const webhookSecret = variable("PERRON_STRIPE_WEBHOOK_SECRET", WEBHOOK_SECRET) ?? "";
  /** The API, for test and live keys alike. @default `https://api.stripe.com` */
  const url = variable("PERRON_STRIPE_URL", serviceUrl);
  /** The key is a test key. Perron does not start if this and the key disagree. */
  const test = variable("PERRON_STRIPE_TEST", yesOrNo) ?? false;
  return {
    test,
    missing: [...keyMissing(secretKey, test), ...(webhookSecret ? [] : ["PERRON_STRIPE_WEBHOOK_SECRET"])],
    async open({ connect, clock }) {
      const { stripeGateway } = await import("../../../adapters/payments/stripe/gateway.ts");
      return stripeGateway({ connect, clock, secretKey, webhookSecret, url, test });
    },
  };
};

/** The key alone decides whether money is real. The wrong kind would give tickets away, or charge for test tickets. */
function keyMissing(key: string, test: boolean): string[] {
  if (!key) return ["PERRON_STRIPE_SECRET_KEY"];
  if (/^.k_test_/.test(key) === test) return [];
  return [`a ${test ? "test" : "live"} key in PERRON_STRIPE_SECRET_KEY, as PERRON_STRIPE_TEST is ${test}`];
}
