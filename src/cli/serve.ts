import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import type { App } from "../app/app.ts";
import { hostName, port } from "../app/setting-kinds.ts";
import { read } from "../app/settings.ts";
import { version } from "../app/version.ts";
import { isLoopback } from "../lib/loopback.ts";
import type { Peer } from "../mcp/resources/serve-resources.ts";
import { SECOND } from "../model/time.ts";
import type { WebServer } from "../web/server.ts";
import { exitOnCrash } from "./failure.ts";
import { openApp, settingsOf } from "./open-app.ts";

const DEFAULT_PORT = 8787;
/** Beyond loopback there may be a load balancer, which needs a probe or two to notice. */
const DEFAULT_DRAIN_SECONDS = 5;
/** Once all is closed, for whatever still holds the process, such as a timetable that was being loaded. */
const LINGER = 5 * SECOND;

export interface Address {
  host: string;
  port?: string;
}

export const withAddressOptions = (command: Command): Command =>
  command
    .option("--port <number>", `port to listen on; 0 picks a free one (default: ${DEFAULT_PORT})`)
    .option("--host <address>", "address to listen on", "127.0.0.1");

export const serveCommand = (): Command =>
  withAddressOptions(new Command("serve"))
    .description("serve MCP over HTTP, and the checkout and booking pages")
    .action(async (address: Address, command: Command) => {
      const app = await openApp(settingsOf(command), "info");
      exitOnCrash(app);
      const server = await listenAt(app, address);
      stopOnSignal(server);
      console.log(server.url);
    });

/** `fallbackPorts` are tried when the default port is busy, never in place of one that was asked for. */
export async function listenAt(app: App, address: Address, fallbackPorts: number[] = []): Promise<WebServer> {
  const [{ startWebServer }, { createMcpServer }, monitor] = await Promise.all([
    import("../web/server.ts"),
    import("../mcp/server/server.ts"),
    app.monitor(),
  ]);
  const host = read("--host", address.host, hostName);
  const { selling, settings } = app;
  const { publicUrl } = settings.booking;
  app.searches.useThreads();
  const server = await startWebServer({
    host,
    ports: address.port === undefined ? [DEFAULT_PORT, ...fallbackPorts] : [read("--port", address.port, port)],
    allowedHosts: [...settings.allowedHosts, ...(publicUrl ? [new URL(publicUrl).hostname] : [])],
    access: settings.access,
    publicUrl,
    cache: app.stores.cache,
    rateLimiter: app.stores.rateLimiter,
    pages: selling?.pages,
    installation: { demo: settings.demo, profiles: settings.profiles, gateway: settings.booking.gateway },
    sourceStatus: app.sourceStatus,
    operations: monitor,
    version,
    profile: app.profile,
    dispatcher: app.dispatcher,
    mcpServer: (peer?: Peer) => createMcpServer({ ...app.serverParts, ...peer }),
    resources: app.resources,
    clock: app.clock,
    log: app.log,
  });
  selling?.start(async () => new URL(server.url).origin);
  void monitor.warmUp();
  const stopRefreshing = app.refreshFeeds();
  const { drainSeconds = isLoopback(host) ? 0 : DEFAULT_DRAIN_SECONDS } = settings.monitoring;
  return {
    url: server.url,
    async stop() {
      monitor.drain();
      await Promise.all([stopRefreshing(), sleep(drainSeconds * SECOND)]);
      await server.stop();
      app.stopListening();
      await selling?.stop();
      await Promise.all([app.searches.close(), app.stores.close()]);
      await app.flush();
    },
  };
}

/** A second signal finds no handler, and ends the process at once. */
export function stopOnSignal(server: WebServer): void {
  function stop() {
    // Not at once: the feed list's lock also listens, and ends the process if it finds itself the only one to.
    process.nextTick(() => process.off("SIGINT", stop).off("SIGTERM", stop));
    void server.stop().then(() => setTimeout(() => process.exit(), LINGER).unref());
  }
  process.on("SIGINT", stop).on("SIGTERM", stop);
}
