import { setTimeout as sleep } from "node:timers/promises";
import { PerronError } from "../../model/errors.ts";
import { SECOND } from "../../model/time.ts";
import type { Log } from "../../ports/log.ts";
import type { Source } from "../../ports/source.ts";
import type { Operations, Readiness } from "../../web/operations.ts";
import type { Selling } from "../selling/selling.ts";
import type { Settings } from "../settings.ts";
import type { Wiring } from "../wiring.ts";
import { startMetrics } from "./prometheus.ts";

/** Less than the second that a probe commonly waits. */
const PATIENCE = 0.8 * SECOND;
/** Anyone may ask `/readyz`, which must not become a way to load the stores. */
const ASK_STORES_EVERY = SECOND;

export interface Monitor extends Operations {
  /** Loads what the first caller would otherwise wait for, and then is ready. Never rejects. */
  warmUp(): Promise<void>;
  /** Is not ready from now on. */
  drain(): void;
}

export interface MonitorParts {
  settings: Settings;
  log: Log;
  wiring: Wiring;
  selling?: Selling;
  /** Loads the use cases and the sources. */
  load(): Promise<unknown>;
  /** The embedded planner, if it is in use. */
  feeds(): Promise<Source | undefined>;
}

/** What a server knows of its own state. */
export async function startMonitor({ settings, log, wiring, selling, load, feeds }: MonitorParts): Promise<Monitor> {
  const { meter, page } = startMetrics((await wiring.metrics()).registry);
  wiring.measureWith(meter);
  let phase: Readiness["status"] = "starting";
  let lastAsked: { at: number; answer: ReturnType<typeof askStores> } | undefined;

  async function askStores() {
    const [redisIsUp, orders] = await Promise.all([
      orElse(wiring.stores.redisIsUp(), false),
      selling && orElse(selling.condition(), { databaseIsUp: false }),
    ]);
    return { redisIsUp, selling: orders };
  }

  async function readiness(): Promise<Readiness> {
    if (phase !== "ready") return { status: phase };
    if (!lastAsked || performance.now() - lastAsked.at >= ASK_STORES_EVERY) {
      lastAsked = { at: performance.now(), answer: askStores() };
    }
    const { redisIsUp, selling } = await lastAsked.answer;
    const down = [...(redisIsUp === false ? ["redis"] : []), ...(selling?.databaseIsUp === false ? ["database"] : [])];
    return down.length > 0 ? { status: "degraded", down } : { status: "ready" };
  }

  async function askFeeds() {
    const source = await feeds();
    if (!source || settings.demo) return {};
    const lives = await (await wiring.feedStore()).lives();
    // A scrape does not wait for timetables that are still loading.
    const statuses = phase === "starting" ? undefined : await orElse(source.status(), undefined, PATIENCE / 2);
    return { feeds: lives, statuses };
  }

  async function metrics(): Promise<Response> {
    const [stores, timetables] = await Promise.all([askStores(), orElse(askFeeds(), {})]);
    const searches = wiring.searches.load();
    return page({ now: wiring.clock(), isReady: phase === "ready", searches, ...stores, ...timetables });
  }

  async function warmUp(): Promise<void> {
    try {
      await load();
      // So that what has expired is erased even if nobody signs in.
      void (await wiring.stores.memory())?.tidy();
      const source = await feeds();
      const hasFeeds = (await source?.status())?.length;
      // The first search for a name builds the index of names.
      if (hasFeeds) await source?.findPlaces({ text: "station", limit: 1 }, { signal: new AbortController().signal });
    } catch (error) {
      // Other feeds, other sources and open orders can still be served, also while a feed is being prepared.
      const willPass = error instanceof PerronError && error.retryable;
      if (!willPass) log.error({ err: error }, "the timetables could not be loaded: see `perron doctor`");
    }
    if (phase === "starting") phase = "ready";
  }

  function drain(): void {
    phase = "draining";
  }

  return { metricsKey: settings.monitoring.metricsKey, meter, metrics, readiness, warmUp, drain };
}

/** `fallback` if it fails or is slow. */
const orElse = <T>(answer: Promise<T>, fallback: T, patience = PATIENCE): Promise<T> =>
  Promise.race([answer.catch(() => fallback), sleep(patience, fallback, { ref: false })]);
