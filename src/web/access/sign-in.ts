import { timingSafeEqual } from "node:crypto";
import { type AuthInfo, getOAuthProtectedResourceMetadataUrl } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { cors } from "hono/cors";
import { SCOPES } from "./allowances.ts";
import { digest } from "./digest.ts";
import { Refusal } from "./refusal.ts";
import type { Verdict } from "./tokens.ts";

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

export interface ApiKey {
  /** Owns what is made with the key. It is the key's digest, or that of an earlier key which this one replaces. */
  id: string;
  key: string;
}

export interface SignInSettings {
  /** `none` is the operator's word that anyone who can reach the HTTP server may use it. */
  auth?: "none";
  issuer?: string;
  /** What a token's `aud` must hold. Absent: the URL of the MCP endpoint. */
  audience?: string;
  apiKeys?: ApiKey[];
}

export const asksForSignIn = ({ issuer, apiKeys }: SignInSettings): boolean => Boolean(issuer || apiKeys);

/** Gives the function that says whose API key or access token this is. */
export function credentialChecker({ issuer, audience, apiKeys = [] }: SignInSettings, mcpUrl: () => string) {
  // Digests are all of one length, so that comparing them takes the same time whatever was sent.
  const keys = apiKeys.map(({ id, key }) => ({ id, hashed: Buffer.from(digest("key", key)) }));
  let checkToken: Promise<(token: string) => Promise<Verdict>> | undefined;

  return async (token: string): Promise<Verdict> => {
    const sent = Buffer.from(digest("key", token));
    const [known] = keys.filter(({ hashed }) => timingSafeEqual(hashed, sent));
    if (known) return { is: "good", authInfo: { token, clientId: known.id, scopes: [...SCOPES] } };
    if (!issuer || !JWT.test(token)) return { is: "bad", why: "This is no key or token that this server knows." };
    checkToken ??= import("./tokens.ts").then(({ tokenChecker }) => tokenChecker(issuer, () => audience ?? mcpUrl()));
    return (await checkToken)(token);
  };
}

/** Everybody, on a server without sign-in. Not the address: a session must outlive a change of network. */
export const ANYONE: AuthInfo = { token: "", clientId: "", scopes: [...SCOPES] };

/** What is made with a key belongs to that key, but only a signed-in person is a user: many may share a key. */
export function personOf(authInfo: AuthInfo | undefined): { user?: string; subject?: string } {
  const subject = authInfo?.extra?.subject;
  return typeof subject === "string" ? { user: subject, subject } : { subject: authInfo?.clientId || undefined };
}

const WELL_KNOWN = "/.well-known/oauth-protected-resource";

/** How a client learns where to sign in: RFC 9728, and the challenges of RFC 6750 that point to it. */
export function protectedResource(issuer: string | undefined, mcpUrl: () => string) {
  const routes = new Hono();
  for (const path of issuer ? [WELL_KNOWN, `${WELL_KNOWN}/mcp`] : []) {
    routes.use(path, cors({ allowMethods: ["GET"] })).get(path, (context) =>
      context.json({
        resource: mcpUrl(),
        resource_name: "Perron",
        authorization_servers: [issuer],
        scopes_supported: SCOPES,
        bearer_methods_supported: ["header"],
      }),
    );
  }

  function challenge(status: 401 | 403, message: string, error?: string, scopes: readonly string[] = SCOPES): Refusal {
    const metadataUrl = getOAuthProtectedResourceMetadataUrl(new URL(mcpUrl()));
    const fields = {
      ...(error && { error, error_description: message }),
      ...(issuer ? { scope: scopes.join(" "), resource_metadata: metadataUrl } : { realm: "Perron" }),
    };
    const parameters = Object.entries(fields).map(([name, value]) => `${name}="${value}"`);
    return new Refusal(status, message, { "www-authenticate": `Bearer ${parameters.join(", ")}` });
  }

  const credential = issuer ? "an access token" : "an API key";
  return {
    routes,
    notSignedIn: () => challenge(401, `This server needs sign-in. Send ${credential} as Authorization: Bearer.`),
    notAccepted: (why: string) => challenge(401, `${why} Sign in again.`, "invalid_token"),
    /** Names the scopes that are held too, or the next token would lack those. */
    lacking(scope: string, held: string[]) {
      const message = `The token lacks the scope ${scope}. Sign in again and grant it.`;
      return challenge(403, message, "insufficient_scope", [...held, scope]);
    },
  };
}
