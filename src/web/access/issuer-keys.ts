import { createRemoteJWKSet, errors, type JWTVerifyGetKey } from "jose";
import * as z from "zod/v4";
import { MINUTE, SECOND } from "../../model/time.ts";

const TIMEOUT = 5 * SECOND;

/** A key that the issuer has withdrawn opens the door for this long at most. */
const KEYS_LAST = 10 * MINUTE;

/** A key that we do not know may be a new one. Made-up ones must not turn us into a flood on the issuer. */
const BETWEEN_LOOKS = SECOND;

const Metadata = z.object({ issuer: z.string(), jwks_uri: z.url({ protocol: /^https?$/ }) });

/** No token can be judged, which is not the fault of whoever sent one. The message is for the operator. */
export class IssuerDown extends Error {}

interface Published {
  /** As the issuer spells it in its tokens. */
  issuer: string;
  keySet: ReturnType<typeof createRemoteJWKSet>;
}

export const withoutEndSlash = (url: string): string => url.replace(/\/$/, "");

/** Gives the function that finds the issuer's signing keys. It and `keyFor` fail with `IssuerDown` if they must. */
export function issuerKeys(configured: string) {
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
