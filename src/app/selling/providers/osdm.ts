import { COUNTRIES, type Country, QUIRKS, VERSIONS } from "../../../adapters/sellers/osdm/settings.ts";
import { CARDS, type Card } from "../../../model/offer.ts";
import type { Seller } from "../../../ports/booking/seller.ts";
import { listOf, oneOf, type SettingKind, serviceUrl, yesOrNo } from "../../setting-kinds.ts";
import { issuedBy, needsOf, type Providers } from "./provider.ts";

const country: SettingKind<Country> = {
  allowed: Object.keys(COUNTRIES).join(", "),
  parse: (text) => (Object.keys(COUNTRIES) as Country[]).find((code) => code === text.toUpperCase()),
};

const cardCode: SettingKind<[Card, string]> = {
  allowed: `CARD=CODE, where CARD is one of ${CARDS.join(", ")}`,
  parse(text) {
    const [, name = "", code] = /^(\w+)=(.+)$/.exec(text) ?? [];
    const card = oneOf(CARDS).parse(name);
    return card && code ? [card, code] : undefined;
  },
};

const issued = issuedBy("the provider");

export const osdm: Providers<Seller>[string] = (variable) => {
  const { missing, required, requiredOr } = needsOf(variable);
  /** What Perron sends. It reads both. */
  const version = variable("PERRON_OSDM_VERSION", oneOf(VERSIONS)) ?? "3.0.5";
  const settings = {
    version,
    /** The provider's API. */
    url: required("PERRON_OSDM_URL", serviceUrl),
    /** Its OAuth 2 token URL. */
    tokenUrl: required("PERRON_OSDM_TOKEN_URL", serviceUrl),
    /** The OAuth client. Sign-in with a signed JWT is not supported. */
    clientId: required("PERRON_OSDM_CLIENT_ID", issued),
    /** That client's secret. */
    clientSecret: required("PERRON_OSDM_CLIENT_SECRET", issued),
    /** The `Requestor` header agreed with the provider. Optional with version 3.4. */
    requestor: (version === "3.4" ? variable : required)("PERRON_OSDM_REQUESTOR", issued),
    /** Where it sells. Both ends of a journey must lie there. */
    countries: requiredOr("PERRON_OSDM_COUNTRIES", listOf(country), []),
    /** The OAuth scope, if the provider wants one. */
    scope: variable("PERRON_OSDM_SCOPE", issued),
    /** The URLs are those of a sandbox. */
    test: variable("PERRON_OSDM_TEST", yesOrNo) ?? false,
    /**
     * Only if the provider promises to honour `Idempotency-Key` for 12 hours or more. The key is sent either way, but
     * without this no confirmation or refund is sent twice.
     */
    deduplicates: variable("PERRON_OSDM_DEDUPLICATES", yesOrNo) ?? false,
    /** Where the provider [departs from the standard](../providers.md#osdm). */
    quirks: variable("PERRON_OSDM_QUIRKS", listOf(oneOf(QUIRKS))) ?? [],
    /**
     * The provider's codes for reduction cards, such as `bahncard_50=BahnCard50`. Prices ignore other cards, and a
     * note says so.
     */
    cards: Object.fromEntries(variable("PERRON_OSDM_CARDS", listOf(cardCode)) ?? []),
  };
  return {
    test: settings.test,
    missing,
    open: async (parts) => (await import("../../../adapters/sellers/osdm/seller.ts")).osdmSeller(settings, parts),
  };
};
