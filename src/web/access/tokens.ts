import type { AuthInfo } from "@modelcontextprotocol/server";
import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import * as z from "zod/v4";
import { MINUTE, SECOND } from "../../model/time.ts";
import { SCOPES } from "./allowances.ts";
import { digest } from "./digest.ts";

/** With a symmetric one, whoever can check a token can also make one. */
const ALGORITHMS = "RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519".split(" ");

const CLOCK_SKEW_SECONDS = 5;

export type Verdict =
  | { is: "good"; authInfo: AuthInfo }
  | { is: "expired" }
  /** `why` is in our own words, and safe in a header or a log. */
  | { is: "bad" | "unknown"; why: string };

/** Judges access tokens that are JWTs (RFC 9068), by the real time whatever the timetable's clock says. */
export function tokenChecker(configuredIssuer: string, audience: () => string) {
  const keys = issuerKeys(configuredIssuer);

  return async (token: string): Promise<Verdict> => {
    try {
      const { issuer, keyFor } = await keys();
      const { payload } = await jwtVerify(token, keyFor, {
        issuer,
        audience: audience(),
        algorithms: ALGORITHMS,
        requiredClaims: ["exp"],
        clockTolerance: CLOCK_SKEW_SECONDS,
      });
      if (typeof payload.sub !== "string" || !payload.sub) return wrongClaim("sub");
      const subject = digest("subject", withoutEndSlash(issuer), payload.sub);
      const scopes = scopesIn(payload);
      return { is: "good", authInfo: { token, clientId: subject, scopes, expiresAt: payload.exp, extra: { subject } } };
    } catch (error) {
      if (error instanceof IssuerDown) return { is: "unknown", why: error.message };
      if (error instanceof errors.JWTExpired) return { is: "expired" };
      if (error instanceof errors.JWTClaimValidationFailed) return wrongClaim(error.claim);
      return { is: "bad", why: "The token is not signed by this server's issuer." };
    }
  };
}

const wrongClaim = (claim: string): Verdict => ({ is: "bad", why: `The token's ${claim} claim is missing or wrong.` });

/** Some issuers call the claim `scp`, and some make it a list. */
function scopesIn({ scope, scp }: JWTPayload): string[] {
  const granted = [scope ?? scp].flat().flatMap((names) => (typeof names === "string" ? names.split(" ") : []));
  return SCOPES.filter((name) => granted.includes(name));
}

const TIMEOUT = 5 * SECOND;

/** A key that the issuer has withdrawn opens the door for this long at most. */
const KEYS_LAST = 10 * MINUTE;

/** A key that we do not know may be a new one. Made-up ones must not turn us into a flood on the issuer. */
const BETWEEN_LOOKS = SECOND;

const Metadata = z.object({ issuer: z.string(), jwks_uri: z.url({ protocol: /^https?$/ }) });

/** No token can be judged, which is not the fault of whoever sent one. The message is for the operator. */
class IssuerDown extends Error {}

interface Published {
  /** As the issuer spells it in its tokens. */
  issuer: string;
  keySet: ReturnType<typeof createRemoteJWKSet>;
}

const withoutEndSlash = (url: string): string => url.replace(/\/$/, "");

/** Gives the function that finds the issuer's signing keys. It and `keyFor` fail with `IssuerDown` if they must. */
function issuerKeys(configured: string) {
  let published: Promise<Published> | undefined;

  return async (): Promise<{ issuer: string; keyFor: JWTVerifyGetKey }> => {
    published ??= discover(configured).catch((error) => {
      published = undefined;
      throw error;
    });
    const { issuer, keySet } = await published;
    const keyFor: JWTVerifyGetKey = (header, token) =>
      keySet(header, token).catch((error) => {
        if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
        // The key set may have moved.
        if (!keySet.fresh) published = undefined;
        throw new IssuerDown("its key set could not be read");
      });
    return { issuer, keyFor };
  };
}

async function discover(configured: string): Promise<Published> {
  const signal = AbortSignal.timeout(TIMEOUT);
  let fault = "its metadata could not be read";
  for (const url of metadataUrls(configured)) {
    const metadata = await fetch(url, { signal, redirect: "error", headers: { accept: "application/json" } })
      .then(async (response) => Metadata.parse(await response.json()))
      .catch(() => undefined);
    if (!metadata) continue;
    const keysUrl = new URL(metadata.jwks_uri);
    // RFC 8414, 3.3.
    if (withoutEndSlash(metadata.issuer) !== withoutEndSlash(configured)) fault = "its metadata names another issuer";
    else if (keysUrl.protocol === "http:" && url.startsWith("https:")) fault = "its key set is not served over https";
    else {
      const timing = { timeoutDuration: TIMEOUT, cacheMaxAge: KEYS_LAST, cooldownDuration: BETWEEN_LOOKS };
      return { issuer: metadata.issuer, keySet: createRemoteJWKSet(keysUrl, timing) };
    }
  }
  throw new IssuerDown(fault);
}

/** RFC 8414 puts the issuer's path after the well-known name, and OpenID Connect before it. */
function metadataUrls(issuer: string): Set<string> {
  const { origin, pathname } = new URL(issuer);
  const path = withoutEndSlash(pathname);
  return new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
}
