import type { Seller } from "../../../ports/booking/seller.ts";
import { oneOf, serviceUrl, yesOrNo } from "../../setting-kinds.ts";
import { issuedBy, needsOf, type Providers } from "./provider.ts";

const LIVE_URL = "https://b2p.api.sbb.ch";
const TEST_URL = "https://b2p-int.api.sbb.ch";
const TOKEN_URL = "https://login.microsoftonline.com/2cda5d11-f0ac-46b3-967d-af1b2e1bd01a/oauth2/v2.0/token";

const issued = issuedBy("SBB");

export const swissMobility: Providers<Seller>[string] = (variable) => {
  const { missing, required } = needsOf(variable);
  /** Uses SBB's integration system, whose tickets are not valid. */
  const test = variable("PERRON_SWISS_MOBILITY_TEST", yesOrNo) ?? false;
  const settings = {
    test,
    /** The API. @default `https://b2p.api.sbb.ch`; for testing `https://b2p-int.api.sbb.ch` */
    url: variable("PERRON_SWISS_MOBILITY_URL", serviceUrl) ?? (test ? TEST_URL : LIVE_URL),
    /** The OAuth token URL. */
    tokenUrl: variable("PERRON_SWISS_MOBILITY_TOKEN_URL", serviceUrl) ?? TOKEN_URL,
    /** The OAuth client. */
    clientId: required("PERRON_SWISS_MOBILITY_CLIENT_ID", issued),
    /** That client's secret. */
    clientSecret: required("PERRON_SWISS_MOBILITY_CLIENT_SECRET", issued),
    /** The OAuth scope. */
    scope: required("PERRON_SWISS_MOBILITY_SCOPE", issued),
    /** Your contract, such as `ACP1024`. */
    contractId: required("PERRON_SWISS_MOBILITY_CONTRACT_ID", issued),
    /** Whether to book in one step, or [check the booking first](../providers.md#swiss-mobility). */
    bookingStatus: variable("PERRON_SWISS_MOBILITY_BOOKING_STATUS", oneOf(["committed", "pending"])) ?? "committed",
  };
  return {
    test,
    billsContract: true,
    missing,
    open: async (parts) =>
      (await import("../../../adapters/sellers/swiss-mobility/seller.ts")).swissMobilitySeller(settings, parts),
  };
};
