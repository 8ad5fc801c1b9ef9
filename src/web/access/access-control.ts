import { getConnInfo } from "@hono/node-server/conninfo";
import type { AuthInfo } from "@modelcontextprotocol/server";
import type { Context, Hono } from "hono";
import { nameCaller } from "../../lib/trace.ts";
import { MINUTE, SECOND } from "../../model/time.ts";
import type { Log } from "../../ports/log.ts";
import type { RateLimiter } from "../../ports/rate-limiter.ts";
import { addressReader, type Subnet } from "./address.ts";
import { type Limits, scopeOf, type Use } from "./allowances.ts";
import { digest } from "./digest.ts";
import { comeBackLater, type Refusal } from "./refusal.ts";
import { ANYONE, asksForSignIn, credentialChecker, protectedResource, type SignInSettings } from "./sign-in.ts";
import { streamCounter } from "./streams.ts";

const ISSUER_PAUSE = 10 * SECOND;

/** Who may use the HTTP server, and how much. */
export interface Access extends SignInSettings {
  limits?: Limits;
  trustedProxies?: Subnet[];
}

export interface AccessControlParts {
  access: Access;
  /** As callers know it. */
  mcpUrl(): string;
  rateLimiter(): Promise<RateLimiter>;
  log: Log;
}

/** One request's leave to come in. */
export interface Grant {
  authInfo: AuthInfo;
  /** Whom limits count against: a digest of the subject, the key or else the address. */
  caller: string;
  /** Throws a `Refusal` if the caller lacks the scope. */
  permit(use: Use): void;
  /** Counts one use, and gives a refusal if it is one too many. */
  count(use: Use): Promise<Refusal | undefined>;
  /** For a response that stays open. Throws a `Refusal` if too many are. */
  stream(open: () => Promise<Response>): Promise<Response>;
}

/** Sign-in and limits, for every route that needs them. */
export interface AccessControl {
  /** Says where to sign in, to anyone. */
  routes: Hono;
  /** Throws a `Refusal` unless the caller is signed in, or need not be. */
  enter(context: Context): Promise<Grant>;
  /** For what is open to all: counts one use against the address. */
  countVisit(context: Context, use: Use): Promise<Refusal | undefined>;
}

export function createAccessControl({ access, mcpUrl, rateLimiter, log }: AccessControlParts): AccessControl {
  const { limits = {}, trustedProxies = [] } = access;
  const resource = protectedResource(access.issuer, mcpUrl);
  const check = credentialChecker(access, mcpUrl);
  const readAddress = addressReader(trustedProxies);
  const countStream = streamCounter(limits.streams);
  let warnsOfProxy = trustedProxies.length === 0;

  function addressOf(context: Context): string {
    const forwardedFor = context.req.raw.headers.get("x-forwarded-for");
    if (forwardedFor && warnsOfProxy) {
      warnsOfProxy = false;
      log.warn({}, "X-Forwarded-For is ignored, so a proxy's callers share its limits: set PERRON_TRUSTED_PROXIES");
    }
    return digest("address", readAddress(getConnInfo(context).remote.address ?? "", forwardedFor));
  }

  /** The milliseconds to wait, or 0. */
  async function take(caller: string, { kind, name = "" }: Use): Promise<number> {
    const uses = limits[kind];
    return uses === undefined ? 0 : (await rateLimiter()).take(`${kind}:${name}:${caller}`, { uses, windowMs: MINUTE });
  }

  async function count(caller: string, use: Use): Promise<Refusal | undefined> {
    const wait = await take(caller, use);
    if (wait === 0) return undefined;
    const what = use.name ?? `requests of this kind (${use.kind})`;
    return comeBackLater(429, `The limit for ${what} is ${limits[use.kind]} a minute, and you have reached it.`, wait);
  }

  async function signIn(context: Context): Promise<AuthInfo> {
    // A client's first request has none, to learn where to sign in. That is no failure.
    const token = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
    if (!token) throw resource.notSignedIn();

    const verdict = await check(token);
    if (verdict.is === "good") return verdict.authInfo;
    if (verdict.is === "expired") throw resource.notAccepted("The token has expired.");
    if (verdict.is === "unknown") {
      log.warn({ why: verdict.why }, "cannot check tokens against PERRON_OAUTH_ISSUER");
      throw comeBackLater(503, "The sign-in service cannot be reached, so the token was not checked.", ISSUER_PAUSE);
    }

    const wait = await take(addressOf(context), { kind: "failed_sign_ins" });
    if (wait > 0) throw comeBackLater(429, "Too many sign-ins from your address have failed.", wait);
    log.info({ why: verdict.why }, "sign-in failed");
    throw resource.notAccepted(verdict.why);
  }

  return {
    routes: resource.routes,
    countVisit: (context, use) => count(addressOf(context), use),

    async enter(context) {
      const authInfo = asksForSignIn(access) ? await signIn(context) : ANYONE;
      const caller = authInfo === ANYONE ? addressOf(context) : authInfo.clientId;
      nameCaller(caller);
      return {
        authInfo,
        caller,
        permit(use) {
          const scope = scopeOf(use);
          if (scope && !authInfo.scopes.includes(scope)) throw resource.lacking(scope, authInfo.scopes);
        },
        count: (use) => count(caller, use),
        stream: (open) => countStream(caller, context.req.raw.signal, open),
      };
    },
  };
}

const HELD_BACK = "perron-held-back";

/**
 * The request to hand to the pages, which alone can word a refusal in the visitor's language. One over its limit is
 * marked, and has lost its form.
 */
export async function countedPageRequest(context: Context, accessControl: AccessControl): Promise<Request> {
  const use = useOfPage(context);
  const refusal = use && (await accessControl.countVisit(context, use));
  if (!refusal) return context.req.raw;
  const headers = new Headers(context.req.raw.headers);
  headers.set(HELD_BACK, refusal.headers["retry-after"] ?? "");
  return new Request(context.req.url, { headers });
}

/** The seconds to wait, if the request is so marked. Whoever forges the mark only turns themselves away. */
export const heldBackFor = ({ headers }: Request): string | undefined => headers.get(HELD_BACK)?.match(/^\d+$/)?.[0];

/** A gateway's callback is never counted: nothing that others send may hold up the news of a payment. */
function useOfPage({ req: { method, path } }: Context): Use | undefined {
  if (path.startsWith("/payments/")) return undefined;
  if (method === "POST" && /^\/booking\/[^/]+\/link$/.test(path)) return { kind: "links" };
  // A return from the gateway sets the order going, however many pages that address has asked for.
  return { kind: "pages", name: /^\/checkout\/[^/]+\/return$/.test(path) ? "return" : undefined };
}
