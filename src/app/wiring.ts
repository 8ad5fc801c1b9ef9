import { once } from "../lib/once.ts";
import type { Clock, Instant } from "../model/time.ts";
import type { Log } from "../ports/log.ts";
import type { Meter } from "../ports/meter.ts";
import { USER_AGENT } from "./services.ts";
import type { Settings } from "./settings.ts";
import { wireSources } from "./sources.ts";
import { createStores } from "./stores.ts";

export type Wiring = ReturnType<typeof wire>;

/** The adapters that the settings ask for. Each loads on first use. */
export function wire(settings: Settings, log: Log) {
  const clock = clockFrom(settings.now);
  const stores = createStores(settings, clock, log);

  // Nothing is counted until a server has somewhere to show it.
  let counting: Meter | undefined;
  const meter: Meter = (reading) => counting?.(reading);
  function measureWith(given: Meter): void {
    counting = given;
  }

  const connect = once(async () => {
    const [{ connector }, cache] = await Promise.all([import("../adapters/http/client.ts"), stores.replies()]);
    return connector({ userAgent: USER_AGENT, cache, clock, log, meter, traceHosts: traceHostsOf(settings) });
  });

  const gazetteer = async () => (await import("../adapters/gazetteer/gazetteer.ts")).builtInGazetteer();

  const metrics = once(async () =>
    (await import("./metrics.ts")).createMetrics(settings.booking.sellers.map(({ name }) => name)),
  );

  return {
    clock,
    stores,
    connect,
    metrics,
    meter,
    measureWith,
    gazetteer,
    ...wireSources({ settings, clock, log, connect }),
  };
}

/** A trace id would let a stranger's service link one traveller's questions, and `tracestate` is a caller's own text. */
const traceHostsOf = ({ monitoring, motis }: Settings): string[] =>
  monitoring.traceHosts ?? ["localhost", "127.0.0.1", "[::1]", ...(motis.url ? [new URL(motis.url).hostname] : [])];

function clockFrom(start: Instant | undefined): Clock {
  const shift = start === undefined ? 0 : start - Date.now();
  return () => Date.now() + shift;
}
