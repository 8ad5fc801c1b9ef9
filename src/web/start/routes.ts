import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import type { Profile } from "../../mcp/profiles/profile.ts";
import { shapeSourceStatus } from "../../mcp/shapes/provenance.ts";
import { SECOND } from "../../model/time.ts";
import type { SourceStatus } from "../../ports/source.ts";
import type { AccessControl } from "../access/access-control.ts";
import type { SignInSettings } from "../access/sign-in.ts";
import { privateHeaders } from "../pages/guards.ts";
import { type Facts, POLICY, startPage } from "./page.ts";

/** Large timetables take longer to load, and the rest of the page need not wait for them. */
const PATIENCE = 3 * SECOND;

interface FactParts {
  profile: Profile;
  version: string;
  access: SignInSettings;
  /** It has no gateway where nothing is sold. */
  installation: { demo: boolean; profiles: string[]; gateway?: { test: boolean } };
  sourceStatus(): Promise<SourceStatus[]>;
}

export interface StartParts extends FactParts {
  publicUrl?: string;
}

/** A browser or `curl` does. An MCP client that was given the bare address asks it for a stream instead. */
const wantsPage = (accept = "*/*"): boolean => /text\/html|\*\/\*/i.test(accept) && !/text\/event-stream/i.test(accept);

/** The start page, which is open to all. Goes after the check of `Host`, since it may repeat that name. */
export function startRoutes(parts: StartParts, accessControl: AccessControl): Hono {
  return new Hono().get("/", privateHeaders([]), async (context, next) => {
    if (!wantsPage(context.req.header("accept"))) return next();
    const refusal = await accessControl.countVisit(context, { kind: "pages" });
    if (refusal) return context.text(`${refusal.message}\n`, 429, refusal.headers);
    // Not the listening address, which may be a private one behind a proxy.
    const origin = parts.publicUrl ?? new URL(context.req.url).origin;
    return context.html(startPage(await factsOf(parts), origin), 200, { "content-security-policy": POLICY });
  });
}

async function factsOf({ profile, version, access, installation, sourceStatus }: FactParts): Promise<Facts> {
  const { demo, profiles, gateway } = installation;
  const sources = await Promise.race([
    sourceStatus().catch(() => undefined),
    sleep(PATIENCE, undefined, { ref: false }),
  ]);
  return {
    title: profile.server.title,
    version,
    demo,
    sources: sources?.map(shapeSourceStatus),
    profiles,
    selling: gateway && (gateway.test ? "test" : "live"),
    signIn: { byAccount: Boolean(access.issuer), byKey: Boolean(access.apiKeys) },
    tools: profile.tools.map(({ listing: { name, title } }) => ({ name, title })),
  };
}
