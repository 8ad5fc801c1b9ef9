import { Hono } from "hono";
import type { AccessControl } from "../access/access-control.ts";
import { privateHeaders } from "../pages/guards.ts";
import { type FactParts, factsOf } from "./facts.ts";
import { POLICY, startPage } from "./page.ts";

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
