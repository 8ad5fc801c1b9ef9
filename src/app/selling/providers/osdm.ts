import { CARDS, type Card } from "../../../core/booking/offer.ts";
import type { Seller } from "../../../core/booking/seller.ts";
import { COUNTRIES, type Country } from "../../../sellers/osdm/countries.ts";
import { QUIRKS, VERSIONS } from "../../../sellers/osdm/settings.ts";
import { listOf, oneOf, type SettingKind, serviceUrl, yesOrNo } from "../../setting-kinds.ts";
import type { Providers } from "../providers.ts";
import { issuedBy, needsOf } from "./needs.ts";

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
  const version = variable("PERRON_OSDM_VERSION", oneOf(VERSIONS)) ?? "3.0.5";
  const settings = {
    version,
    url: required("PERRON_OSDM_URL", serviceUrl),
    tokenUrl: required("PERRON_OSDM_TOKEN_URL", serviceUrl),
    clientId: required("PERRON_OSDM_CLIENT_ID", issued),
    clientSecret: required("PERRON_OSDM_CLIENT_SECRET", issued),
    requestor: (version === "3.4" ? variable : required)("PERRON_OSDM_REQUESTOR", issued),
    countries: requiredOr("PERRON_OSDM_COUNTRIES", listOf(country), []),
    scope: variable("PERRON_OSDM_SCOPE", issued),
    test: variable("PERRON_OSDM_TEST", yesOrNo) ?? false,
    deduplicates: variable("PERRON_OSDM_DEDUPLICATES", yesOrNo) ?? false,
    quirks: variable("PERRON_OSDM_QUIRKS", listOf(oneOf(QUIRKS))) ?? [],
    cards: Object.fromEntries(variable("PERRON_OSDM_CARDS", listOf(cardCode)) ?? []),
  };
  return {
    test: settings.test,
    missing,
    open: async (parts) => (await import("../../../sellers/osdm/seller.ts")).osdmSeller(settings, parts),
  };
};
