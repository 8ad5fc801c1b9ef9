import { isIP } from "node:net";
import type { Access } from "../web/access/access-control.ts";
import type { Subnet } from "../web/access/address.ts";
import { ALLOWANCES, type Kind, type Limits } from "../web/access/allowances.ts";
import { digest } from "../web/access/digest.ts";
import type { ApiKey } from "../web/access/sign-in.ts";
import { isGuessable } from "./guessable.ts";
import { apiKey, listOf, oneLine, oneOf, type SettingKind, serviceUrl, type Variable } from "./setting-kinds.ts";

export type AccessSettings = Access;

const KINDS = Object.keys(ALLOWANCES) as Kind[];
const DEFAULT_LIMITS: Limits = Object.fromEntries(KINDS.map((kind) => [kind, ALLOWANCES[kind].uses]));

/** Kept as typed, since clients compare it letter by letter with what the issuer calls itself. */
const issuerUrl: SettingKind<string> = {
  allowed: "the issuer's https:// URL (http:// only on this machine), without a user name, password or query",
  personal: true,
  parse(text) {
    const isSafe = /^(https:|http:\/\/(localhost|127(\.\d+){3}|\[::1\])(:|\/|$))/.test(serviceUrl.parse(text) ?? "");
    // People paste the address of the discovery document.
    return isSafe ? text.replace(/\/\.well-known\/(openid-configuration|oauth-authorization-server)$/, "") : undefined;
  },
};

/** An id is a digest, which has 43 characters. */
const WITH_ID = /^(?:([\w-]{43}):)?(.*)$/;

function keyWithId(entry: string): ApiKey | undefined {
  const [, id, key = ""] = WITH_ID.exec(apiKey.parse(entry.trim()) ?? "") ?? [];
  return isGuessable(key) ? undefined : { id: id ?? digest("key", key), key };
}

/** Only commas part them: split at spaces too, a pasted "Bearer abc" would make a key of the word Bearer. */
const apiKeys: SettingKind<ApiKey[]> = {
  allowed:
    "a comma list of `KEY` or `ID:KEY`, where each key has 32 or more random characters, such as `openssl rand -hex 32` prints",
  personal: true,
  parse(text) {
    const keys = (text.match(/[^,\s][^,]*/g) ?? []).map(keyWithId);
    return keys.length > 0 && keys.every((key) => key !== undefined) ? keys : undefined;
  },
};

const subnet: SettingKind<Subnet> = {
  allowed: "IP addresses or ranges, such as 10.0.0.7 or 10.0.0.0/8",
  parse(text) {
    const [, address = "", given] = /^\[?([\da-f.:]+)\]?(?:\/(\d+))?$/i.exec(text) ?? [];
    const bits = isIP(address) === 6 ? 128 : 32;
    const prefix = Number(given ?? bits);
    return isIP(address) && prefix <= bits ? { address, prefix } : undefined;
  },
};

const limits: SettingKind<Limits> = {
  allowed: `off, or a comma list such as travel=600,checkouts=5,pages=off, with numbers from 1 and names from ${KINDS.join(", ")}`,
  parse(text) {
    if (/^(off|none|false)$/i.test(text)) return {};
    const chosen = { ...DEFAULT_LIMITS };
    for (const entry of text.toLowerCase().match(/[^,\s][^,]*/g) ?? [""]) {
      const [, name, uses] = /^([\w-]+) *[=:] *(off|[1-9]\d{0,8})\s*$/.exec(entry) ?? [];
      const kind = KINDS.find((known) => known === name?.replaceAll("-", "_"));
      if (!kind) return undefined;
      chosen[kind] = uses === "off" ? undefined : Number(uses);
    }
    return chosen;
  },
};

export const readAccessSettings = (variable: Variable): AccessSettings => ({
  /**
   * Lets other machines use `perron serve` with no [sign-in](../security.md#sign-in). An error beside an issuer or
   * keys.
   */
  auth: variable("PERRON_AUTH", oneOf(["none"])),
  /** The [OAuth](../security.md#oauth) issuer whose tokens are taken, spelt as it spells itself. */
  issuer: variable("PERRON_OAUTH_ISSUER", issuerUrl),
  /**
   * What a token's `aud` must hold.
   * @default `PERRON_PUBLIC_URL` with `/mcp`, or else the URL that `perron serve` prints
   */
  audience: variable("PERRON_OAUTH_AUDIENCE", oneLine),
  /** Keys that clients send as bearer tokens, with or without an [id](../operating.md#rotate-keys). May go with an issuer. */
  apiKeys: variable("PERRON_API_KEYS", apiKeys),
  /** Changes to the limits for each caller. @default The [usual limits](../security.md#rate-limits) */
  limits: variable("PERRON_RATE_LIMITS", limits) ?? DEFAULT_LIMITS,
  /** The proxies whose `X-Forwarded-For` counts. */
  trustedProxies: variable("PERRON_TRUSTED_PROXIES", listOf(subnet)),
});

/** What is wrong with settings that are each allowed. */
export function accessFaults({ auth, issuer, audience, apiKeys }: AccessSettings): string[] {
  const signIn = issuer ? "PERRON_OAUTH_ISSUER" : apiKeys && "PERRON_API_KEYS";
  const faults = [
    auth && signIn && `PERRON_AUTH=none lets anyone in, and ${signIn} asks for sign-in. Remove one of them.`,
    audience && !issuer && "PERRON_OAUTH_AUDIENCE does nothing without PERRON_OAUTH_ISSUER. Set that, or remove it.",
    apiKeys?.some((one) => apiKeys.some(({ id, key }) => key === one.key && id !== one.id)) &&
      "PERRON_API_KEYS gives one key two ids. Remove one of the entries.",
  ];
  return faults.filter((fault) => typeof fault === "string");
}
