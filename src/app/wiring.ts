import type { Log } from "../core/log.ts";
import type { Clock, Instant } from "../core/time.ts";
import { once } from "./once.ts";
import { userAgentOf } from "./services.ts";
import type { Settings } from "./settings.ts";
import { wireSources } from "./sources.ts";
import { createStores } from "./stores.ts";

/** The adapters that the settings ask for. Each loads on first use. */
export function wire(settings: Settings, log: Log) {
  const clock = clockFrom(settings.now);
  const userAgent = userAgentOf(settings);
  const stores = createStores(settings, clock, log);

  const connect = once(async () => {
    const [{ connector }, cache] = await Promise.all([import("../net/client.ts"), stores.replies()]);
    return connector({ userAgent, cache, clock, log });
  });

  const gazetteer = async () => (await import("../sources/stations/gazetteer.ts")).stationTable();

  const metrics = once(async () =>
    (await import("./metrics.ts")).createMetrics(settings.booking.sellers.map(({ name }) => name)),
  );

  return { clock, stores, connect, metrics, gazetteer, ...wireSources({ settings, clock, log, connect }) };
}

function clockFrom(start: Instant | undefined): Clock {
  const shift = start === undefined ? 0 : start - Date.now();
  return () => Date.now() + shift;
}
