import { getOAuthProtectedResourceMetadataUrl } from "@modelcontextprotocol/server";
import { Hono } from "hono";
import { cors } from "hono/cors";
import { SCOPES } from "./allowances.ts";
import { Refusal } from "./refusal.ts";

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
