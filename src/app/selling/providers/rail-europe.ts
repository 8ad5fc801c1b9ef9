import type { Seller } from "../../../core/booking/seller.ts";
import { apiKey, oneLine, serviceUrl, yesOrNo } from "../../setting-kinds.ts";
import type { Providers } from "../providers.ts";
import { needsOf } from "./needs.ts";

/** The production hosts come with the contract, so they have no default. */
const SANDBOX = {
  url: "https://api-sandbox.era.raileurope.com",
  tokenUrl: "https://authent-sandbox.era.raileurope.com/oauth2/token",
};

export const railEurope: Providers<Seller>[string] = (variable) => {
  const { missing, required } = needsOf(variable);
  const saysTest = variable("PERRON_RAIL_EUROPE_TEST", yesOrNo) ?? false;
  const host = (name: string, sandbox: string) =>
    saysTest ? (variable(name, serviceUrl) ?? sandbox) : required(name, serviceUrl);
  const account = {
    clientId: required("PERRON_RAIL_EUROPE_CLIENT_ID", apiKey),
    clientSecret: required("PERRON_RAIL_EUROPE_CLIENT_SECRET", apiKey),
    pointOfSale: required("PERRON_RAIL_EUROPE_POINT_OF_SALE", oneLine),
    url: host("PERRON_RAIL_EUROPE_URL", SANDBOX.url),
    tokenUrl: host("PERRON_RAIL_EUROPE_TOKEN_URL", SANDBOX.tokenUrl),
  };
  // The sandbox's tickets must never be sold for real money, whatever the setting says.
  const test = saysTest || account.url === SANDBOX.url;
  return {
    test,
    missing,
    open: async (parts) =>
      (await import("../../../sellers/rail-europe/seller.ts")).railEuropeSeller({ ...account, test }, parts),
  };
};
