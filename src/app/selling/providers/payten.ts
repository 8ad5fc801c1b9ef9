import type { Gateway } from "../../../ports/booking/gateway.ts";
import { pageUrl, type SettingKind, serviceUrl, yesOrNo } from "../../setting-kinds.ts";
import { needsOf, type Providers } from "./provider.ts";

const LIVE_URL = "https://merchantsafeunipay.com/msu/api/v2";
const TEST_URL = "https://test.merchantsafeunipay.com/msu/api/v2";

const credential: SettingKind<string> = {
  allowed: "the value as Payten issued it, on one line of up to 128 characters",
  personal: true,
  parse: (text) => (/^\P{Cc}{1,128}$/u.test(text) ? text : undefined),
};

export const payten: Providers<Gateway>[string] = (variable) => {
  const { missing, required } = needsOf(variable);
  /** It is a test account. */
  const test = variable("PERRON_PAYTEN_TEST", yesOrNo) ?? false;
  const settings = {
    test,
    /**
     * The API.
     * @default `https://merchantsafeunipay.com/msu/api/v2`; for a test account
     * `https://test.merchantsafeunipay.com/msu/api/v2`
     */
    url: variable("PERRON_PAYTEN_URL", serviceUrl) ?? (test ? TEST_URL : LIVE_URL),
    /** The merchant id. */
    merchant: required("PERRON_PAYTEN_MERCHANT", credential),
    /** The API user. */
    merchantUser: required("PERRON_PAYTEN_MERCHANT_USER", credential),
    /** The API user's password. */
    merchantPassword: required("PERRON_PAYTEN_MERCHANT_PASSWORD", credential),
    /** The key that signs the browser's return. */
    secretKey: required("PERRON_PAYTEN_SECRET_KEY", credential),
    /** The hosted page's address up to the session token, such as `https://HOST/payment/`. Ask Payten for yours. */
    pageUrl: required("PERRON_PAYTEN_PAGE_URL", pageUrl),
  };
  return {
    test,
    missing,
    open: async (parts) =>
      (await import("../../../adapters/payments/payten/gateway.ts")).paytenGateway(settings, parts),
  };
};
