import { isatty } from "node:tty";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { createApp } from "../app/app.ts";
import { orderFiles } from "../app/selling/databases.ts";
import type { Selling } from "../app/selling/selling.ts";
import { type Flags, readSettings, type Settings } from "../app/settings.ts";
import { listenOnWire } from "../mcp/resources/listen.ts";
import { withHooks } from "../mcp/server/hooked-transport.ts";
import { createMcpServer } from "../mcp/server/server.ts";
import { WordedError } from "../model/worded-error.ts";
import type { Log } from "../ports/log.ts";
import { lastingPages } from "../web/lasting-pages.ts";
import { exitOnCrash } from "./failure.ts";

const HINT = `Perron is waiting for an MCP client on stdin; Ctrl+C ends it.
Try "perron demo" for a tour, "perron connect claude" to set up an assistant, or "perron --help".
`;

/** `perron`: serves MCP until stdin closes. */
export async function serveOverStdio(flags: Flags): Promise<void> {
  const settings = readSettings(process.env, flags, { overStdio: true });
  const app = await createApp(settings, "info");
  const { serverParts, resources, owner, selling, log } = app;
  exitOnCrash(app);
  if (isatty(0)) process.stderr.write(HINT);
  const wire = new StdioServerTransport();
  // An error's message may quote the client's, and with it a traveller's places.
  serveStdio(() => createMcpServer({ ...serverParts, user: owner }), {
    transport: withHooks(wire, [listenOnWire(wire, resources, owner)]),
    onerror: (error) => log.warn({ kind: error.name }, "could not handle a message"),
  });
  if (selling) sellUntilStdinCloses(selling, settings, log);
  onStdinClosed(app.refreshFeeds());
  onStdinClosed(app.stopListening);
  log.debug({}, "serving over stdio");
}

/** The pages are served on loopback, unless they are at a public URL. */
function sellUntilStdinCloses(selling: Selling, settings: Settings, log: Log): void {
  const pages = lastingPages({ folder: orderFiles(settings).pagePorts, pages: selling.pages, log });
  if (!settings.booking.publicUrl) pages.resume();
  let isStopping = false;

  selling.start(async () => {
    // A link given out now would be dead on arrival, so what needs one waits for the next start.
    if (isStopping) throw new WordedError("SERVICE_UNAVAILABLE", "Perron is stopping. Try again once it is back.");
    return pages.origin();
  });

  async function stop(): Promise<void> {
    if (isStopping) return;
    isStopping = true;
    await pages.stop();
    await selling.stop();
  }
  onStdinClosed(stop);
}

/** May call it twice. */
function onStdinClosed(stop: () => unknown): void {
  process.stdin.once("end", stop).once("close", stop);
}
