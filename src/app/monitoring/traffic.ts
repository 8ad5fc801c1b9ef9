import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import { SECOND } from "../../model/time.ts";
import type { Meter, Timing } from "../../ports/meter.ts";

/** From a board in memory to the deadline of a call. */
const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

/** Counts what happens. */
export function trafficMeter(registry: Registry): Meter {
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
