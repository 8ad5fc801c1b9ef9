import { localhostAllowedHostnames } from "@modelcontextprotocol/server";
import { WordedError } from "../model/worded-error.ts";
import type { Log } from "../ports/log.ts";
import { type Access, createAccessControl } from "./access/access-control.ts";
import { openByAccident, publicBy } from "./access/exposure.ts";
import { asksForSignIn } from "./access/sign-in.ts";
import { type ApiParts, apiRoutes } from "./api/routes.ts";
import { type Ports, startHttpServer } from "./http-server.ts";
import { type Operations, operationRoutes } from "./operations.ts";
import { createRoutes, type Pages } from "./routes.ts";
import { type StartParts, startRoutes } from "./start/routes.ts";
import { createMcpEndpoint, type EndpointParts } from "./transport/mcp-endpoint.ts";

const EVERY_INTERFACE = ["0.0.0.0", "[::]"];

type Parts = EndpointParts & ApiParts & StartParts;

export interface WebOptions extends Parts {
  /** As a URL spells it. */
  host: string;
  ports: Ports;
  allowedHosts: string[];
  /** The origin under which callers know this server. Absent: the listening address. */
  publicUrl?: string;
  access: Access;
  /** Absent where nothing is sold. */
  pages?: Pages;
  operations: Operations;
  log: Log;
}

export interface WebServer {
  /** Of the MCP endpoint. */
  url: string;
  stop(): Promise<void>;
}

export async function startWebServer(options: WebOptions): Promise<WebServer> {
  const { host, publicUrl, access, pages, rateLimiter, log } = options;
  const exposure = openByAccident(options, access);
  if (exposure) throw new WordedError("INVALID_INPUT", exposure);
  if (access.issuer && !publicUrl && EVERY_INTERFACE.includes(host))
    log.warn({}, "clients on other machines cannot sign in until PERRON_PUBLIC_URL names this server");
  const ownName = EVERY_INTERFACE.includes(host) ? "localhost" : host;
  const hosts = [...localhostAllowedHostnames(), ownName, ...options.allowedHosts];
  const operations = operationRoutes(options.operations, !asksForSignIn(access) && !publicBy(options));
  const mcp = createMcpEndpoint(options);
  const accessControl = createAccessControl({
    access,
    mcpUrl: () => (publicUrl ? `${publicUrl}/mcp` : url),
    rateLimiter,
    log,
  });
  const api = apiRoutes(options, accessControl, asksForSignIn(access));
  const start = startRoutes(options, accessControl);
  const server = await startHttpServer(
    createRoutes({ accessControl, mcp, api, start, operations, pages, hosts, log }),
    host,
    options.ports,
  );
  const url: string = `http://${ownName}:${server.port}/mcp`;

  return {
    url,
    stop() {
      const stopped = server.stop(() => mcp.close());
      mcp.endListening();
      return stopped;
    },
  };
}
