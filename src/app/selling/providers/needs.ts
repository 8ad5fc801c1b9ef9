import type { SettingKind, Variable } from "../../setting-kinds.ts";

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
