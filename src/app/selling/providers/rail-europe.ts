import type { Seller } from "../../../ports/booking/seller.ts";
import { apiKey, oneLine, serviceUrl, yesOrNo } from "../../setting-kinds.ts";
import { needsOf, type Providers } from "./provider.ts";

/** The production hosts come with the contract, so they have no default. */
const SANDBOX = {
  url: "https://api-sandbox.era.raileurope.com",
  tokenUrl: "https://authent-sandbox.era.raileurope.com/oauth2/token",
};

export const railEurope: Providers<Seller>[string] = (variable) => {
  const { missing, required } = needsOf(variable);
  /** It is a test account. */
  const saysTest = variable("PERRON_RAIL_EUROPE_TEST", yesOrNo) ?? false;
  const host = (name: string, sandbox: string) =>
    saysTest ? (variable(name, serviceUrl) ?? sandbox) : required(name, serviceUrl);
  const account = {
    /** The OAuth client. */
    clientId: required("PERRON_RAIL_EUROPE_CLIENT_ID", apiKey),
    /** That client's secret. */
    clientSecret: required("PERRON_RAIL_EUROPE_CLIENT_SECRET", apiKey),
    /** The code of your point of sale. */
    pointOfSale: required("PERRON_RAIL_EUROPE_POINT_OF_SALE", oneLine),
    /** The API's base URL. For a test account it defaults to the sandbox's. */
    url: host("PERRON_RAIL_EUROPE_URL", SANDBOX.url),
    /** The whole token URL, with `/oauth2/token`. For a test account it defaults to the sandbox's. */
    tokenUrl: host("PERRON_RAIL_EUROPE_TOKEN_URL", SANDBOX.tokenUrl),
  };
  // The sandbox's tickets must never be sold for real money, whatever the setting says.
  const test = saysTest || account.url === SANDBOX.url;
  return {
    test,
    missing,
    open: async (parts) =>
      (await import("../../../adapters/sellers/rail-europe/seller.ts")).railEuropeSeller({ ...account, test }, parts),
  };
};
