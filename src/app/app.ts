import type { McpServer } from "@modelcontextprotocol/server";
import type { OrdersAdmin } from "../booking/admin.ts";
import type { FeedAdmin } from "../core/feed-admin.ts";
import type { Log } from "../core/log.ts";
import type { Clock } from "../core/time.ts";
import type { Resources } from "../mcp/resources/resources.ts";
import type { Peer } from "../mcp/resources/serve-resources.ts";
import { createMcpServer } from "../mcp/server.ts";
import { createToolbox, type Toolbox } from "../mcp/toolbox.ts";
import type { Ports } from "../travel/ports.ts";
import type { Travel } from "../travel/questions.ts";
import type { Operations } from "../web/operations.ts";
import { createLog } from "./log.ts";
import { once } from "./once.ts";
import { createSelling, type Selling } from "./selling/selling.ts";
import { sourcesInUse } from "./services.ts";
import type { LogLevel, Settings } from "./settings.ts";
import type { Searches } from "./sources.ts";
import type { Stores } from "./stores.ts";
import { version } from "./version.ts";
import { wire } from "./wiring.ts";

/** What the commands are handed. */
export interface App {
  settings: Settings;
  log: Log;
  clock: Clock;
  toolbox: Toolbox;
  resources(): Promise<Resources>;
  /** The user who started this process, and whose context PERRON_HOME and PERRON_WORK fill. Never a caller over HTTP. */
  owner: string;
  /** A server for one connection, session or request. They all share the toolbox. */
  mcpServer(peer?: Peer): McpServer;
  /** Drops the context of a user who has gone for good. */
  forget(user: string): void;
  feedAdmin(): Promise<FeedAdmin>;
  /** Absent where no seller is set. */
  selling?: Selling;
  stores: Stores;
  searches: Searches;
  operations: Operations;
  ordersAdmin(): Promise<OrdersAdmin>;
}

/** Joins adapters, use cases and surfaces. Whatever `tools/list` does not need loads on first use. */
export function createApp(settings: Settings, defaultLogLevel: LogLevel): App {
  const log = createLog(settings.logLevel ?? defaultLogLevel);
  const adapters = wire(settings, log);
  const { clock, connect, metrics, stores, searches } = adapters;
  const owner = crypto.randomUUID();

  const ports = once(async (): Promise<Ports> => {
    const [cache, sources] = await Promise.all([
      stores.cache(),
      Promise.all(sourcesInUse(settings).map(adapters.source)),
    ]);
    const presets = { user: owner, home: settings.home, work: settings.work };
    // An order that the operator gave is kept to.
    const preferLive = settings.sources === undefined;
    return { sources, preferLive, gazetteer: await adapters.gazetteer(), cache, clock, presets };
  });

  let loadedTravel: Travel | undefined;
  const travel = once(async () => {
    const [{ createTravel }, opened] = await Promise.all([import("../travel/travel.ts"), ports()]);
    loadedTravel = createTravel(opened);
    return loadedTravel;
  });

  const selling =
    settings.booking.gateway && createSelling({ settings, clock, log, connect, metrics, travel, cache: stores.cache });
  const toolbox = createToolbox({ travel, shop: selling?.shop, log, demo: settings.demo });

  const resources = once(async () => {
    const [{ createResources }, { createWatch }] = await Promise.all([
      import("../mcp/resources/resources.ts"),
      import("../travel/watch/watch.ts"),
    ]);
    const watch = createWatch(await ports(), log);
    return createResources({ toolbox, travel: await travel(), watch, clock, log, version, demo: settings.demo });
  });

  return {
    settings,
    log,
    clock,
    toolbox,
    resources,
    owner,
    mcpServer: (peer) => createMcpServer({ toolbox, resources, version, ...peer }),
    forget: (user) => void loadedTravel?.forget(user),
    feedAdmin: adapters.feedStore,
    selling,
    stores,
    searches,
    operations: { metrics: async () => (await metrics()).page() },
    ordersAdmin: async () =>
      (await import("./selling/admin.ts")).openOrdersAdmin({ settings, clock, log, connect, metrics }),
  };
}
