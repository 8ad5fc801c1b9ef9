import { getConnInfo } from "@hono/node-server/conninfo";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { type Context, Hono } from "hono";
import { sameSecret } from "../booking/orders/secrets.ts";
import type { Meter } from "../ports/meter.ts";
import { isLoopbackAddress } from "./access/address.ts";

export interface Readiness {
  /** A degraded server is still ready: all instances lose a shared store at once, and travel answers go on without. */
  status: "starting" | "ready" | "degraded" | "draining";
  down?: string[];
}

/** What the server tells whoever runs it. */
export interface Operations {
  metrics(): Promise<Response>;
  readiness(): Promise<Readiness>;
  metricsKey?: string;
  meter?: Meter;
}

const ROUTES = ["mcp", "sse", "checkout", "booking", "payments"];
const NO_METRICS = "Metrics need PERRON_METRICS_KEY as a bearer token.\n";

/**
 * Goes before every other route and guard: a load balancer's probe knows no host name and cannot sign in.
 * Only a server that `isPrivate` takes loopback for its operator, since a proxy need not give itself away.
 */
export function operationRoutes({ metrics, readiness, metricsKey, meter }: Operations, isPrivate: boolean): Hono {
  const mayScrape = (context: Context) =>
    metricsKey ? bears(context, metricsKey) : isPrivate && isDirectLoopback(context);
  const routes = new Hono();
  routes.get("/healthz", (context) => context.json({ status: "ok" }));
  routes.get("/readyz", async (context) => {
    const answer = await readiness();
    return context.json(answer, answer.status === "ready" || answer.status === "degraded" ? 200 : 503);
  });
  routes.get("/metrics", (context) => (mayScrape(context) ? metrics() : context.text(NO_METRICS, 403)));

  // Counts the routes that come after, and so no probe.
  routes.use(async (context, next) => {
    await next();
    const first = context.req.path.split("/", 2)[1] || (context.req.method === "POST" ? "mcp" : "");
    const route = ROUTES.includes(first) ? first : "other";
    const { status } = context.res;
    meter?.({ of: "response", route, status });
    if (status === 429) meter?.({ of: "limit", name: `/${route}` });
  });
  return routes;
}

/** A reverse proxy on this machine also connects from loopback, but mostly gives itself away in its headers. */
function isDirectLoopback(context: Context): boolean {
  const { headers, url } = context.req.raw;
  return (
    isLoopbackAddress(getConnInfo(context).remote.address ?? "") &&
    localhostAllowedHostnames().includes(new URL(url).hostname) &&
    ![...headers.keys()].some((name) => /^(forwarded|via|x-forwarded-.*|x-real-ip)$/.test(name))
  );
}

function bears({ req }: Context, key: string): boolean {
  const given = /^Bearer +(.+)$/i.exec(req.header("authorization") ?? "")?.[1];
  return sameSecret(given, key);
}
