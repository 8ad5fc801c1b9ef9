import { PerronError } from "../../model/errors.ts";
import { SECOND } from "../../model/time.ts";
import { advance } from "./advance.ts";
import type { OrderPorts } from "./ports.ts";

const LOOK_EVERY = SECOND;
const AT_ONCE = 16;

export interface Worker {
  /** Lets the steps under way end. */
  stop(): Promise<void>;
}

/** Finishes or undoes whatever was left, by this process or another. It never keeps the process alive. */
export function startWorker(ports: OrderPorts): Worker {
  const running = new Map<string, Promise<void>>();
  let looking: Promise<void> | undefined;
  let isCutOff = false;

  /** An outage is told of once, and not at every look. */
  function report(error: Error): void {
    const isOutage = error instanceof PerronError && error.code === "SERVICE_UNAVAILABLE";
    if (isOutage && isCutOff) return;
    isCutOff = isOutage;
    ports.log.error({ error: error.name }, "the worker could not reach the orders: see `perron doctor`");
  }

  async function look(): Promise<void> {
    const due = await ports.orders.waking(ports.clock(), 2 * AT_ONCE);
    if (isCutOff) ports.log.info({}, "the worker reaches the orders again");
    isCutOff = false;
    for (const reference of due) {
      if (running.has(reference) || running.size >= AT_ONCE) continue;
      running.set(
        reference,
        advance(ports, reference)
          .catch(report)
          .finally(() => running.delete(reference)),
      );
    }
  }

  function tick(): void {
    looking ??= look()
      .catch(report)
      .finally(() => {
        looking = undefined;
      });
  }

  const timer = setInterval(tick, LOOK_EVERY).unref();
  tick();
  return {
    async stop() {
      clearInterval(timer);
      await looking;
      await Promise.all(running.values());
    },
  };
}
