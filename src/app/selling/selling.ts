import type { BookingService } from "../../booking/booking-service.ts";
import { once } from "../../lib/once.ts";
import { PerronError } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { Pages } from "../../web/routes.ts";
import { databasesOf } from "./databases.ts";
import type { BookingParts } from "./open-booking.ts";

const LOOK_FOR_ORDERS_MS = 1000;
/** Well past a lease, and a busy worker's queue. */
const OVERDUE_AFTER_MS = 300_000;

export interface OrdersCondition {
  /** Whether it holds the shop's orders, and could take another. */
  databaseIsUp: boolean;
  /** How many orders there are in each status, and how many wait for the operator. Absent while they cannot be read. */
  orders?: { byStatus: Record<string, number>; flagged: number; overdue: number };
}

export interface Selling {
  bookingService(): Promise<BookingService>;
  pages: Pages;
  /**
   * For a server. `origin` says where it serves the pages, and is asked only when a link is needed and there is no
   * public URL. Open orders resume as soon as there is a database, whichever process made it.
   */
  start(origin: () => Promise<string>): void;
  /** For readiness and metrics. It is cheap, never rejects, and creates no file. */
  condition(): Promise<OrdersCondition>;
  /** Lets the steps under way end. */
  stop(): Promise<void>;
}

/** All of selling that start-up loads. */
export function createSelling(parts: Omit<BookingParts, "baseUrl">): Selling {
  const { settings, clock, log } = parts;
  const databases = databasesOf(settings);
  let origin: (() => Promise<string>) | undefined;
  let lookout: NodeJS.Timeout | undefined;
  let isOpen = false;

  const booking = once(async () => {
    isOpen = true;
    return (await import("./open-booking.ts")).openBooking({ ...parts, baseUrl });
  });

  async function baseUrl(): Promise<string> {
    const url = settings.booking.publicUrl ?? (await origin?.());
    if (url) return url;
    throw new WordedError("SERVICE_UNAVAILABLE", "The pages are not being served. Try again in a moment.");
  }

  /** Any instance may leave one in a shared database, so that is opened from the start. */
  const mayHaveOrders = async () => settings.databaseUrl !== undefined || databases.exist();

  /** A database that cannot be opened is tried again less and less often. */
  function resumeAfter(pause: number): void {
    lookout = setTimeout(async () => {
      try {
        const hasOrders = await mayHaveOrders();
        if (hasOrders) await (await booking()).orderService();
        await (await databases.known()).requireNoneLeftBehind();
        if (!hasOrders && lookout) resumeAfter(pause);
      } catch (error) {
        log.error({ error: (error as Error).name }, "open orders cannot resume: see `perron doctor`");
        const mayPass = error instanceof PerronError && error.retryable;
        if (lookout) resumeAfter(Math.min(2 * pause, mayPass ? 5000 : 300_000));
      }
    }, pause).unref();
  }

  return {
    bookingService: async () => (await booking()).bookingService(),
    pages: async (request) => (await (await booking()).pages()).fetch(request),
    start(servedAt) {
      origin = servedAt;
      resumeAfter(LOOK_FOR_ORDERS_MS);
    },
    async condition() {
      try {
        if (!(await mayHaveOrders())) {
          await databases.requireReadyToBegin();
          return { databaseIsUp: true, orders: { byStatus: {}, flagged: 0, overdue: 0 } };
        }
        const store = await (await booking()).orders();
        const [orders, databaseIsUp] = await Promise.all([
          store.census(clock() - OVERDUE_AFTER_MS),
          store.requireWritable().then(
            () => true,
            () => false,
          ),
        ]);
        return { databaseIsUp, orders };
      } catch {
        return { databaseIsUp: false };
      }
    },
    async stop() {
      clearTimeout(lookout);
      lookout = undefined;
      if (isOpen) await (await booking()).close();
    },
  };
}
