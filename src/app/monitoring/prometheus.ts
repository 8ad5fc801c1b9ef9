import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { DAY, type Instant, SECOND } from "../../model/time.ts";
import type { FeedLife } from "../../planner/store/folders.ts";
import type { Meter, Timing } from "../../ports/meter.ts";
import type { SourceStatus } from "../../ports/source.ts";
import type { OrdersCondition } from "../selling/selling.ts";
import type { Searches } from "../sources.ts";

/** All metrics of a server. `sellers` holds those that count from the start of the process. */
export function startMetrics(sellers: Registry) {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  // Gauges that are named like counters, which Prometheus's checks refuse. Each is the sum of another metric.
  for (const kind of ["handles", "requests", "resources"]) registry.removeSingleMetric(`nodejs_active_${kind}_total`);

  return {
    meter: trafficMeter(registry),
    async page(condition: Condition): Promise<Response> {
      const all = Registry.merge([registry, sellers, registryOf(condition)]);
      return new Response(await all.metrics(), { headers: { "content-type": all.contentType } });
    },
  };
}

/** From a board in memory to the deadline of a call. */
const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** Counts what happens. */
function trafficMeter(registry: Registry): Meter {
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[]) =>
    new Counter({ name: `perron_${name}_total`, help, labelNames, registers });

  function timer(label: string, unit: string, what: string) {
    const count = counter(`${label}_${unit}`, `${what}, by outcome.`, [label, "outcome"]);
    const duration = new Histogram({
      name: `perron_${label}_duration_seconds`,
      help: `${what}, by duration.`,
      labelNames: [label],
      buckets: BUCKETS,
      registers,
    });
    return ({ name, outcome, ms }: Timing) => {
      count.inc({ [label]: name, outcome });
      duration.observe({ [label]: name }, ms / SECOND);
    };
  }

  const timers = {
    tool: timer("tool", "calls", "Tool calls"),
    resource: timer("resource", "reads", "Reads of resources"),
    prompt: timer("prompt", "requests", "Requests for prompts"),
    source: timer("source", "questions", "Questions to sources"),
    service: timer("service", "requests", "Requests to outside services"),
  };
  const invalid = counter("validation_failures", "Requests refused for their input.", ["method", "name"]);
  const limited = counter("rate_limit_refusals", "Requests refused for a caller's limit.", ["name"]);
  const responses = counter("http_responses", "HTTP responses.", ["route", "status"]);
  const lookups = counter("cache_lookups", "Look-ups in a cache.", ["cache", "result"]);
  const breakers = new Gauge({
    name: "perron_breaker_open",
    help: "1 from when a failing service is left alone until it next answers.",
    labelNames: ["service"],
    registers,
  });

  return (reading) => {
    switch (reading.of) {
      case "validation":
        return invalid.inc({ method: reading.method, name: reading.name });
      case "limit":
        return limited.inc({ name: reading.name });
      case "response":
        return responses.inc({ route: reading.route, status: reading.status });
      case "cache":
        return lookups.inc({ cache: reading.name, result: reading.isHit ? "hit" : "miss" });
      case "breaker":
        return breakers.set({ service: reading.name }, Number(reading.isOpen));
      default:
        return timers[reading.of](reading);
    }
  };
}

/** How things stand. A part that is not in use, or did not say, is absent. */
export interface Condition {
  now: Instant;
  isReady: boolean;
  redisIsUp?: boolean;
  selling?: OrdersCondition;
  searches: ReturnType<Searches["load"]>;
  feeds?: FeedLife[];
  /** Of the feeds that are loaded. */
  statuses?: SourceStatus[];
}

type Figure = number | boolean | undefined;

/** A new registry for each scrape, so that a removed feed or a lost database leaves no old figure behind. */
function registryOf({ now, isReady, redisIsUp, selling, searches, feeds = [], statuses }: Condition): Registry {
  const registry = new Registry();
  const registers = [registry];

  function gauge(name: string, help: string, figure: Figure): void {
    if (figure !== undefined) new Gauge({ name, help, registers }).set(Number(figure));
  }
  function gaugeBy(label: string, name: string, help: string, figures: [string, Figure][]): void {
    const gauge = new Gauge({ name, help, labelNames: [label], registers });
    for (const [key, figure] of figures) if (figure !== undefined) gauge.set({ [label]: key }, Number(figure));
  }
  function byFeed(name: string, help: string, read: (feed: FeedLife, status?: SourceStatus) => Figure): void {
    const statusOf = (feed: FeedLife) => statuses?.find((status) => status.name === feed.name);
    const figures = feeds.map((feed): [string, Figure] => [feed.name, read(feed, statusOf(feed))]);
    gaugeBy("feed", name, help, figures);
  }
  const ageOf = (then: Instant | undefined) => then && (now - then) / SECOND;

  gauge("perron_ready", "1 while /readyz answers 200.", isReady);
  gauge("perron_redis_up", "1 while Redis answers.", redisIsUp);
  gauge("perron_database_up", "1 while the orders' database answers.", selling?.databaseIsUp);

  gaugeBy("status", "perron_orders", "Orders of all instances.", Object.entries(selling?.orders?.byStatus ?? {}));
  gauge("perron_orders_flagged", "Orders that wait for the operator.", selling?.orders?.flagged);
  gauge("perron_orders_overdue", "Orders whose next step is late.", selling?.orders?.overdue);

  gauge("perron_searches_running", "Searches in the embedded planner's threads.", searches.running);
  gauge("perron_searches_queued", "Searches that wait for a thread.", searches.queued);
  const help = "Searches refused for a full queue.";
  new Counter({ name: "perron_searches_shed_total", help, registers }).inc(searches.shed);

  byFeed("perron_feed_age_seconds", "Since the feed was added or updated.", ({ ageMs }) => ageMs && ageMs / SECOND);
  byFeed("perron_feed_days_left", "Until its last day of service ends.", ({ ends }) => (ends - now) / DAY);
  byFeed(
    "perron_feed_loaded",
    "0 if its stored files could not be read, or while it is compiled anew.",
    (_, status) => statuses && !!status,
  );
  byFeed("perron_live_data_age_seconds", "Of the newest live data read.", (_, status) => ageOf(status?.live?.updated));
  byFeed(
    "perron_live_data_failing",
    "1 if the last attempt to read live data failed.",
    (_, status) => status?.live && status.live.state === "failing",
  );
  return registry;
}
