import type { AuthInfo } from "@modelcontextprotocol/server";
import { errors, type JWTPayload, jwtVerify } from "jose";
import { SCOPES } from "./allowances.ts";
import { digest } from "./digest.ts";
import { IssuerDown, issuerKeys, withoutEndSlash } from "./issuer-keys.ts";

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
