import type { Connect } from "../adapters/http/http.ts";
import { once } from "../lib/once.ts";
import type { Clock } from "../model/time.ts";
import type { SearchPool } from "../planner/threads/pool.ts";
import type { Log } from "../ports/log.ts";
import type { Source } from "../ports/source.ts";
import { openService, sourcesInUse, userAgentOf } from "./services.ts";
import type { Settings, SourceName } from "./settings.ts";

export interface SourceParts {
  settings: Settings;
  clock: Clock;
  log: Log;
  connect(): Promise<Connect>;
}

/** Where the embedded planner's searches run. */
export interface Searches {
  /** For a server with many callers, before its first question: a slow search then delays nobody else. */
  useThreads(): void;
  /** `shed` counts those refused for a full queue, since the start. */
  load(): { running: number; queued: number; shed: number };
  close(): Promise<void>;
}

/** The feeds and the journey planners. Each loads on first use. */
export function wireSources({ settings, clock, log, connect }: SourceParts) {
  const feedStore = once(async () => {
    const { openFeedStore } = await import("../planner/store/feed-store.ts");
    return openFeedStore({ dataDir: settings.dataDir, userAgent: userAgentOf(settings), clock });
  });

  async function catalogue() {
    return settings.demo ? (await import("../planner/demo/catalogue.ts")).demoCatalogue(clock) : feedStore();
  }

  let usesThreads = false;
  let pool: SearchPool | undefined;

  async function openPool(): Promise<SearchPool> {
    const [{ searchPool }, { readProgram }] = await Promise.all([
      import("../planner/threads/pool.ts"),
      import("../planner/threads/program.ts"),
    ]);
    return searchPool(await readProgram(), settings.searches);
  }

  const feeds = once(async () => {
    const { feedsSource } = await import("../planner/source.ts");
    if (usesThreads) pool ??= await openPool();
    return feedsSource({ catalogue: await catalogue(), clock, searchers: pool?.searchers });
  });

  async function source(name: SourceName): Promise<Source> {
    return name === "feeds" ? feeds() : openService(name, settings, { connect: await connect(), clock });
  }

  const searches: Searches = {
    useThreads() {
      usesThreads = true;
    },
    load: () => pool?.load() ?? { running: 0, queued: 0, shed: 0 },
    close: async () => pool?.close(),
  };

  function refreshFeeds(): () => Promise<void> {
    if (!settings.refreshFeeds || settings.demo || !sourcesInUse(settings).includes("feeds")) return async () => {};
    const stopping = new AbortController();
    const running = Promise.all([feedStore(), import("./feed-refresh.ts")]).then(([store, { updateInChild }]) =>
      store.refreshDaily({
        update: (name, signal) => updateInChild(settings, name, signal),
        log,
        signal: stopping.signal,
      }),
    );
    return () => {
      stopping.abort();
      return running;
    };
  }

  return { feedStore, catalogue, source, searches, refreshFeeds };
}
