import { type Gateway, NO_GATEWAY } from "../../ports/booking/gateway.ts";
import type { Seller } from "../../ports/booking/seller.ts";
import { osdm } from "./providers/osdm.ts";
import { payten } from "./providers/payten.ts";
import type { Provider, Providers } from "./providers/provider.ts";
import { railEurope } from "./providers/rail-europe.ts";
import { stripe } from "./providers/stripe.ts";
import { swissMobility } from "./providers/swiss-mobility.ts";

export const SELLERS: Providers<Seller> = {
  sandbox: () => ({
    test: true,
    billsContract: true,
    missing: [],
    open: async (parts) => (await import("../../adapters/sellers/sandbox/seller.ts")).sandboxSeller(parts),
  }),
  "swiss-mobility": swissMobility,
  osdm,
  "rail-europe": railEurope,
};

export const GATEWAYS: Providers<Gateway> = {
  sandbox: () => ({
    test: true,
    missing: [],
    open: async (parts) => (await import("../../adapters/payments/sandbox/gateway.ts")).sandboxGateway(parts),
  }),
  payten,
  stripe,
};

/** For an operator who only books directly. It is as live as the sellers are. */
export function noGateway(sellers: Provider<Seller>[]): Provider<Gateway> {
  const test = sellers.every((seller) => seller.test);
  const open = async () => (await import("../../adapters/payments/none/gateway.ts")).absentGateway(test);
  return { name: NO_GATEWAY, test, missing: [], open };
}
