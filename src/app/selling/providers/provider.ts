import type { Connect } from "../../../adapters/http/http.ts";
import type { Clock } from "../../../model/time.ts";
import type { Faults, Ledger } from "../../../ports/booking/sandbox.ts";
import type { SettingKind, Variable } from "../../setting-kinds.ts";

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

/** Reads the settings that a provider cannot do without, and collects the names of those that are unset. */
export function needsOf(variable: Variable) {
  const missing: string[] = [];
  /** `standIn` is never used: Perron does not start while a chosen provider misses a setting. */
  function requiredOr<T>(name: string, kind: SettingKind<T>, standIn: T): T {
    const value = variable(name, kind);
    if (value === undefined) missing.push(name);
    return value ?? standIn;
  }
  const required = (name: string, kind: SettingKind<string>) => requiredOr(name, kind, "");
  return { missing, required, requiredOr };
}

export const issuedBy = (issuer: string): SettingKind<string> => ({
  allowed: `the value as ${issuer} issued it, on one line and in ASCII`,
  personal: true,
  parse: (text) => /^[ -~]+$/.exec(text.trim())?.[0],
});
