import { getConnInfo } from "@hono/node-server/conninfo";
import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { type Context, Hono } from "hono";

/** What the server tells whoever runs it. */
export interface Operations {
  metrics(): Promise<Response>;
}

/** Goes before every other route and guard: a load balancer's probe knows no host name and cannot sign in. */
export function operationRoutes({ metrics }: Operations): Hono {
  const routes = new Hono();
  routes.get("/healthz", (context) => context.json({ status: "ok" }));
  routes.get("/metrics", (context) =>
    isDirectLoopback(context) ? metrics() : context.text("Metrics are served only to this machine, unproxied.\n", 403),
  );
  return routes;
}

/** A reverse proxy on this machine also connects from loopback, but gives itself away in its headers. */
function isDirectLoopback(context: Context): boolean {
  const { headers, url } = context.req.raw;
  return (
    /^(::1$|(::ffff:)?127\.)/.test(getConnInfo(context).remote.address ?? "") &&
    localhostAllowedHostnames().includes(new URL(url).hostname) &&
    ![...headers.keys()].some((name) => /^(forwarded|via|x-forwarded-.*|x-real-ip)$/.test(name))
  );
}
