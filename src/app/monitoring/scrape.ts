import { collectDefaultMetrics, Registry } from "prom-client";
import { type Condition, registryOf } from "./condition.ts";
import { trafficMeter } from "./traffic.ts";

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
