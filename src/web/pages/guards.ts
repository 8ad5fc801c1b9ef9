import { createHash, createHmac } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { STYLE } from "./views/style.ts";

/** Gives every response the headers that keep it private. A gateway's own page may bring a policy of its own. */
export function privateHeaders(gatewayOrigins: readonly string[]): MiddlewareHandler {
  const policy = [
    "default-src 'none'",
    `style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'`,
    // Browsers hold the redirect that follows a form to this too.
    ["form-action 'self'", ...gatewayOrigins].join(" "),
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
  return async (context, next) => {
    await next();
    if (!context.res.headers.has("content-security-policy")) context.header("content-security-policy", policy);
    context.header("cache-control", "no-store");
    context.header("referrer-policy", "no-referrer");
    context.header("x-content-type-options", "nosniff");
    context.header("x-frame-options", "DENY");
    context.header("x-robots-tag", "noindex");
  };
}

/** Whether the browser itself says that a request comes from someone else's page. */
export function isCrossSite({ headers, url }: Request, baseUrl: string): boolean {
  const site = headers.get("sec-fetch-site");
  if (site !== null) return site !== "same-origin" && site !== "none";
  // Under no-referrer our own forms are sent with `Origin: null`, which leaves it to the token.
  const origin = headers.get("origin") ?? "null";
  return !["null", new URL(baseUrl).origin, new URL(url).origin].includes(origin);
}

/** Only a page that was served to the holder of this cookie can know it. */
export const csrfToken = (browser: string): string => createHmac("sha256", browser).update("form").digest("base64url");
