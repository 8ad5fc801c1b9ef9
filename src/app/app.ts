import type { OrdersAdmin } from "../booking/admin/admin.ts";
import { once } from "../lib/once.ts";
import { loadProfiles } from "../mcp/profiles/load.ts";
import type { Profile } from "../mcp/profiles/profile.ts";
import type { Resources } from "../mcp/resources/resources.ts";
import { createToolDispatcher, type ToolDispatcher } from "../mcp/server/dispatcher.ts";
import type { ServerParts } from "../mcp/server/server.ts";
import type { Clock } from "../model/time.ts";
import type { FeedAdmin, ImportProgress } from "../ports/feed-admin.ts";
import type { Log } from "../ports/log.ts";
import type { SourceStatus } from "../ports/source.ts";
import type { Ports } from "../travel/ports.ts";
import { createLog } from "./log.ts";
import { meteredCache, meteredSource } from "./monitoring/metered.ts";
import type { Monitor } from "./monitoring/monitor.ts";
import { sentryReporter } from "./monitoring/sentry.ts";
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
  profile: Profile;
  dispatcher: ToolDispatcher;
  resources(): Promise<Resources>;
  sourceStatus(): Promise<SourceStatus[]>;
  /** The user who started this process, and whose context PERRON_HOME and PERRON_WORK fill. Never a caller over HTTP. */
  owner: string;
  /** What the MCP servers of all connections, sessions and requests share. A command that needs none loads no SDK. */
  serverParts: ServerParts;
  feedAdmin(): Promise<FeedAdmin>;
  /**
   * For a server: compiles anew the feeds that need it, and starts the daily refresh if the settings ask for it. Gives
   * the way to stop both.
   */
  refreshFeeds(): () => Promise<void>;
  /** For a command: waits for the feeds that are being compiled anew. */
  feedsReady(onProgress?: ImportProgress): Promise<void>;
  /** After the last question: ends the downloads of live data, which would keep the process alive. */
  stopListening(): void;
  /** Absent where no seller is set. */
  selling?: Selling;
  stores: Stores;
  searches: Searches;
  /** For a server: starts counting. */
  monitor(): Promise<Monitor>;
  /** Waits a moment for the error reports that are on their way. */
  flush(): Promise<unknown>;
  ordersAdmin(): Promise<OrdersAdmin>;
}

/** Joins adapters, use cases and surfaces. Whatever `tools/list` does not need loads on first use. */
export async function createApp(settings: Settings, defaultLogLevel: LogLevel): Promise<App> {
  const { sentryDsn } = settings.monitoring;
  const sentry = sentryDsn === undefined ? undefined : sentryReporter(sentryDsn);
  const log = createLog(settings.logLevel ?? defaultLogLevel, sentry?.report);
  const adapters = wire(settings, log);
  const { clock, connect, metrics, meter, stores, searches } = adapters;
  const owner = crypto.randomUUID();

  const openSources = once(() => Promise.all(sourcesInUse(settings).map(adapters.source)));

  const ports = once(async (): Promise<Ports> => {
    const lasting = settings.remember ? stores.memory() : undefined;
    const [handles, memory, opened] = await Promise.all([stores.cache(), lasting, openSources()]);
    const cache = meteredCache("handles", handles, meter);
    const sources = opened.map((source) => meteredSource(source, meter));
    const presets = { user: owner, home: settings.home, work: settings.work };
    // An order that the operator gave is kept to.
    const seeksBest = settings.sources === undefined;
    const savesNoNeeds = !settings.profiles.includes("perron");
    const gazetteer = await adapters.gazetteer();
    return { sources, seeksBest, gazetteer, cache, memory, formerMemory: stores.memory, savesNoNeeds, clock, presets };
  });

  const travel = once(async () => {
    const [{ createTravel }, opened] = await Promise.all([import("../travel/travel.ts"), ports()]);
    return createTravel(opened);
  });

  const selling =
    settings.booking.gateway && createSelling({ settings, clock, log, connect, metrics, travel, cache: stores.cache });
  const bookingService =
    selling?.bookingService ?? (() => Promise.reject(new Error("A profile lists a booking tool without a seller.")));
  const profile = await loadProfiles(settings.profiles, { sells: !!selling, directBooking: settings.directBooking });
  const dispatcher = createToolDispatcher({
    tools: profile.tools,
    useCases: { travel, bookingService, clock },
    log,
    meter,
    demo: settings.demo,
  });

  const resources = once(async () => {
    const [{ openResources }, { createWatch }] = await Promise.all([
      import("../mcp/resources/resources.ts"),
      import("../travel/watch/watch.ts"),
    ]);
    const watch = createWatch(await ports(), log);
    const parts = { dispatcher, travel: await travel(), watch, clock, version, demo: settings.demo };
    return openResources(profile.resources, parts, log);
  });

  const stateKey = async () =>
    (await import("./state-key.ts")).stateKeyFrom(settings.booking.dataKey, await stores.cache());

  const monitor = once(async () => {
    const { startMonitor } = await import("./monitoring/monitor.ts");
    const feeds = async () => (await openSources()).find(({ name }) => name === "feeds");
    return startMonitor({ settings, log, wiring: adapters, selling, load: travel, feeds });
  });

  return {
    settings,
    log,
    clock,
    profile,
    dispatcher,
    resources,
    sourceStatus: async () => (await travel()).status(),
    owner,
    serverParts: { profile, dispatcher, resources, version, stateKey, log, meter },
    feedAdmin: adapters.feedStore,
    refreshFeeds: adapters.refreshFeeds,
    feedsReady: adapters.feedsReady,
    stopListening: adapters.stopListening,
    selling,
    stores,
    searches,
    monitor,
    flush: async () => sentry?.flush(),
    ordersAdmin: async () =>
      (await import("./selling/admin.ts")).openOrdersAdmin({ settings, clock, log, connect, metrics }),
  };
}
