import { hostHeaderValidationResponse, INTERNAL_ERROR, originValidationResponse } from "@modelcontextprotocol/server";
import { type Context, Hono } from "hono";
import { browserLanguage } from "../i18n/browser.ts";
import { wordingOf } from "../i18n/catalogue.ts";
import type { Log } from "../ports/log.ts";
import { type AccessControl, countedPageRequest } from "./access/access-control.ts";
import { Refusal } from "./access/refusal.ts";
import type { McpEndpoint } from "./transport/mcp-endpoint.ts";
import { rpcError, rpcRefusal } from "./transport/rpc-error.ts";

/** Answers a request for a checkout, booking or payment page. */
export type Pages = (request: Request) => Promise<Response>;

interface Site {
  pages?: Pages;
  hosts: string[];
  /** Absent where the pages serve one person, on their own machine. */
  accessControl?: AccessControl;
  log: Log;
}

/**
 * The pages have no Origin check: a form on a page that sends no referrer has the origin `null`, and a gateway sends
 * the buyer back from its own. They guard their forms themselves.
 */
export function pageRoutes({ pages, hosts, accessControl, log }: Site): Hono {
  const routes = new Hono();
  if (!pages) return routes;
  return routes.on("ALL", ["/checkout/*", "/booking/*", "/payments/*"], async (context) => {
    const refusal = hostHeaderValidationResponse(context.req.raw, hosts);
    if (refusal) log.warn({}, "refused a request whose Host is not in PERRON_PUBLIC_URL or PERRON_ALLOWED_HOSTS");
    try {
      return (
        refusal ?? (await pages(accessControl ? await countedPageRequest(context, accessControl) : context.req.raw))
      );
    } catch (error) {
      log.error({ error: (error as Error).name }, "could not open the pages");
      return context.text(`${wordingOf(browserLanguage(context.req.raw)).pages.unavailable}\n`, 503);
    }
  });
}

interface Endpoints {
  accessControl: AccessControl;
  mcp: McpEndpoint;
  api: Hono;
  start: Hono;
  operations: Hono;
}

export function createRoutes({ mcp, api, start, operations, ...site }: Site & Endpoints): Hono {
  const { hosts, accessControl, log } = site;
  const routes = new Hono().route("/", operations).route("/", accessControl.routes).route("/", pageRoutes(site));

  // Any web page can send requests to a loopback port, and by DNS rebinding read the answers.
  routes.use(async ({ req }, next) => {
    const refusal = hostHeaderValidationResponse(req.raw, hosts) ?? originValidationResponse(req.raw, hosts);
    if (!refusal) return next();
    log.warn({}, "refused a request whose Host or Origin is not in PERRON_ALLOWED_HOSTS");
    return refusal;
  });

  async function serveMcp(context: Context): Promise<Response> {
    const grant = await accessControl.enter(context);
    return mcp.fetch(context.req.raw, grant);
  }
  routes.all("/mcp", serveMcp);
  routes.post("/", serveMcp);
  routes.on(["GET", "POST"], "/sse", serveMcp);
  routes.route("/", api);
  routes.route("/", start);
  // A client that was given the bare address asks it for a stream, and takes 405 to mean that there is none.
  routes.all("/", (context) => context.text("Perron serves MCP at /mcp.\n", 405, { allow: "POST" }));

  routes.onError((error, { req }) => {
    if (error instanceof Refusal) return rpcRefusal(error);
    if (!req.raw.signal.aborted) log.error({ err: error }, "request failed");
    return rpcError(500, INTERNAL_ERROR, "The server failed to answer. Try again.");
  });
  return routes;
}
