import { timingSafeEqual } from "node:crypto";
import type { AuthInfo } from "@modelcontextprotocol/server";
import { SCOPES } from "./allowances.ts";
import { digest } from "./digest.ts";
import type { Verdict } from "./tokens.ts";

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

export interface SignInSettings {
  issuer?: string;
  /** What a token's `aud` must hold. Absent: the URL of the MCP endpoint. */
  audience?: string;
  apiKeys?: string[];
}

export const asksForSignIn = ({ issuer, apiKeys }: SignInSettings): boolean => Boolean(issuer || apiKeys);

/** Gives the function that says whose API key or access token this is. */
export function credentialChecker({ issuer, audience, apiKeys = [] }: SignInSettings, mcpUrl: () => string) {
  // Digests are all of one length, so that comparing them takes the same time whatever was sent.
  const keys = apiKeys.map((key) => Buffer.from(digest("key", key)));
  let checkToken: Promise<(token: string) => Promise<Verdict>> | undefined;

  return async (token: string): Promise<Verdict> => {
    const clientId = digest("key", token);
    const sent = Buffer.from(clientId);
    if (keys.filter((key) => timingSafeEqual(key, sent)).length > 0)
      return { is: "good", authInfo: { token, clientId, scopes: [...SCOPES] } };
    if (!issuer || !JWT.test(token)) return { is: "bad", why: "This is no key or token that this server knows." };
    checkToken ??= import("./tokens.ts").then(({ tokenChecker }) => tokenChecker(issuer, () => audience ?? mcpUrl()));
    return (await checkToken)(token);
  };
}

/** Everybody, on a server without sign-in. Not the address: a session must outlive a change of network. */
export const ANYONE: AuthInfo = { token: "", clientId: "", scopes: [...SCOPES] };

/** Only a signed-in person is a user: many may share a key. */
export function personOf(authInfo: AuthInfo | undefined): { user?: string; subject?: string } {
  const subject = authInfo?.extra?.subject;
  return typeof subject === "string" ? { user: subject, subject } : {};
}
