import type { Shop } from "../../booking/shop/questions.ts";
import { PerronError } from "../../core/errors.ts";
import type { Pages } from "../../web/routes.ts";
import { once } from "../once.ts";
import type { CounterParts } from "./counter.ts";
import { databasesOf } from "./databases.ts";

const LOOK_FOR_ORDERS_MS = 1000;

export interface OrdersCondition {
  databaseIsUp: boolean;
  /** How many orders there are in each status, and how many wait for the operator. Absent while the database is down. */
  orders?: { byStatus: Record<string, number>; flagged: number; overdue: number };
}

export interface Selling {
  shop(): Promise<Shop>;
  pages: Pages;
  /**
   * For a server. `origin` says where it serves the pages, and is asked only when a link is needed and there is no
   * public URL. Open orders resume as soon as there is a database, whichever process made it.
   */
  start(origin: () => Promise<string>): void;
  /** For readiness and metrics. It is cheap, never rejects, and creates no database. */
  condition(): Promise<OrdersCondition>;
  /** Lets the steps under way end. */
  stop(): Promise<void>;
}

/** All of selling that start-up loads. */
export function createSelling(parts: Omit<CounterParts, "baseUrl">): Selling {
  const { settings, log } = parts;
  const databases = databasesOf(settings);
  let origin: (() => Promise<string>) | undefined;
  let lookout: NodeJS.Timeout | undefined;
  let isOpen = false;

  const counter = once(async () => {
    isOpen = true;
    return (await import("./counter.ts")).openCounter({ ...parts, baseUrl });
  });

  async function baseUrl(): Promise<string> {
    const url = settings.booking.publicUrl ?? (await origin?.());
    if (url) return url;
    throw new PerronError("SERVICE_UNAVAILABLE", "The pages are not being served. Try again in a moment.");
  }

  /** A database that cannot be opened is tried again less and less often. */
  function resumeAfter(pause: number): void {
    lookout = setTimeout(async () => {
      try {
        // Any instance may leave an order in a shared database, so there the worker starts at once.
        if (!settings.databaseUrl && !(await databases.exist())) return resumeAfter(pause);
        await (await counter()).sales();
      } catch (error) {
        log.error({ error: (error as Error).name }, "open orders cannot resume: see `perron doctor`");
        const mayPass = error instanceof PerronError && error.retryable;
        if (lookout) resumeAfter(Math.min(2 * pause, mayPass ? 5000 : 300_000));
      }
    }, pause).unref();
  }

  return {
    shop: async () => (await counter()).shop(),
    pages: async (request) => (await (await counter()).pages()).fetch(request),
    start(servedAt) {
      origin = servedAt;
      resumeAfter(LOOK_FOR_ORDERS_MS);
    },
    condition: async () => ({ databaseIsUp: true }),
    async stop() {
      clearTimeout(lookout);
      lookout = undefined;
      if (isOpen) await (await counter()).close();
    },
  };
}
