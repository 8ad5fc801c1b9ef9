import type { Connect } from "../../adapters/http/http.ts";
import type { Clock } from "../../model/time.ts";
import type { Faults } from "../../ports/booking/faults.ts";
import { type Gateway, NO_GATEWAY } from "../../ports/booking/gateway.ts";
import type { Ledger } from "../../ports/booking/ledger.ts";
import type { Seller } from "../../ports/booking/seller.ts";
import type { Variable } from "../setting-kinds.ts";
import { osdm } from "./providers/osdm.ts";
import { payten } from "./providers/payten.ts";
import { railEurope } from "./providers/rail-europe.ts";
import { stripe } from "./providers/stripe.ts";
import { swissMobility } from "./providers/swiss-mobility.ts";

/** What a provider may be built from. */
export interface ProviderParts {
  connect: Connect;
  clock: Clock;
  ledger: Ledger;
  faults: Faults;
}

/** A seller or gateway with its settings read. */
export interface Provider<T> {
  name: string;
  test: boolean;
  /** For a seller, as `Seller` has it. */
  billsContract?: boolean;
  /** The names of the settings that it needs and that are unset. */
  missing: string[];
  /** Loads its code. Makes no request. */
  open(parts: ProviderParts): Promise<T>;
}

/** By name. Each entry reads its own `PERRON_<NAME>_*` settings, and says from them whether it is for testing. */
export type Providers<T> = Record<string, (variable: Variable) => Omit<Provider<T>, "name">>;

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
