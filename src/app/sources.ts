import { setTimeout as sleep } from "node:timers/promises";
import type { Connect } from "../adapters/http/http.ts";
import { once } from "../lib/once.ts";
import type { Clock } from "../model/time.ts";
import type { SearchPool } from "../planner/threads/pool.ts";
import type { ImportProgress } from "../ports/feed-admin.ts";
import type { Log } from "../ports/log.ts";
import type { Source } from "../ports/source.ts";
import { openService, sourcesInUse, USER_AGENT } from "./services.ts";
import type { Settings, SourceName } from "./settings.ts";

/** A client waits for the list of tools, which loading the feed store would hold up. */
const AFTER_HANDSHAKE_MS = 200;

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
  const closing = new AbortController();
  const feedStore = once(async () => {
    const { openFeedStore } = await import("../planner/store/feed-store.ts");
    return openFeedStore({
      dataDir: settings.dataDir,
      userAgent: USER_AGENT,
      clock,
      log,
      closing: closing.signal,
    });
  });

  async function catalogue() {
    return settings.demo ? (await import("../planner/demo/catalogue.ts")).demoCatalogue(clock) : feedStore();
  }

  let usesThreads = false;
  let pool: SearchPool | undefined;

  const inThreads = once(async () => {
    const [{ searchPool }, { readProgram }] = await Promise.all([
      import("../planner/threads/pool.ts"),
      import("../planner/threads/program.ts"),
    ]);
    pool = searchPool(await readProgram(), settings.searches);
    return pool.searchers;
  });

  const feeds = once(async () => {
    const [{ feedsSource }, { inThreadAtFirst }] = await Promise.all([
      import("../planner/source.ts"),
      import("../planner/searcher.ts"),
    ]);
    const searchers = usesThreads ? await inThreads() : inThreadAtFirst(inThreads);
    const source = feedsSource({ catalogue: await catalogue(), clock, searchers });
    return settings.demo ? (await import("../planner/demo/sights.ts")).withSights(source) : source;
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

  const usesStore = () => !settings.demo && sourcesInUse(settings).includes("feeds");

  async function feedsReady(onProgress?: ImportProgress): Promise<void> {
    if (usesStore()) await (await feedStore()).ready(onProgress);
  }

  async function keepFeeds(signal: AbortSignal): Promise<void> {
    await sleep(AFTER_HANDSHAKE_MS, undefined, { signal }).catch(() => {});
    const store = await feedStore();
    // First, or a refresh that is due would import the same feed beside it.
    await store.prepare(signal);
    if (settings.refreshFeeds === false) return;
    const { updateInChild } = await import("./feed-refresh.ts");
    const update = (name: string, signal: AbortSignal) => updateInChild(settings, clock, name, signal);
    await store.refreshDaily({ update, filesToo: settings.refreshFeeds, log, signal });
  }

  function refreshFeeds(): () => Promise<void> {
    if (!usesStore()) return async () => {};
    const stopping = new AbortController();
    const running = keepFeeds(stopping.signal);
    return () => {
      stopping.abort();
      return running;
    };
  }

  return { feedStore, catalogue, source, searches, refreshFeeds, feedsReady, stopListening: () => closing.abort() };
}
