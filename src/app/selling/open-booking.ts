import { cancellationOf } from "../../booking/offers/cancelled.ts";
import { createOrderService, type OrderService } from "../../booking/orders/order-service.ts";
import { startWorker, type Worker } from "../../booking/orders/worker.ts";
import { LANGUAGES, wordingOf } from "../../i18n/catalogue.ts";
import { once } from "../../lib/once.ts";
import type { Order } from "../../model/order.ts";
import type { Cache } from "../../ports/cache.ts";
import { deadlineIn } from "../../ports/context.ts";
import type { Travel } from "../../travel/travel.ts";
import { type AdapterParts, bookingAdapters } from "./adapters.ts";

/** A page waits half of this for a live service. */
const LOOK_UP_MS = 6000;

export interface BookingParts extends AdapterParts {
  travel(): Promise<Travel>;
  cache(): Promise<Cache>;
}

/** What a server sells through. Its worker starts with the first use of the orders. */
export function openBooking({ travel, cache, ...parts }: BookingParts) {
  const { settings, clock, log, baseUrl } = parts;
  const adapters = bookingAdapters(parts);
  const underWay = new Set<Promise<void>>();
  let worker: Worker | undefined;

  const orderService = once(async (): Promise<OrderService> => {
    const ports = await adapters.ports();
    const plain = createOrderService(ports);
    worker = startWorker(ports);
    return {
      ...plain,
      // A page or tool may answer before the steps that it set going have ended.
      advance(reference) {
        const steps = plain.advance(reference).finally(() => underWay.delete(steps));
        underWay.add(steps);
        return steps;
      },
    };
  });

  const bookingService = once(async () => {
    const { createBookingService } = await import("../../booking/booking-service.ts");
    return createBookingService({
      orderService,
      contractNotice: (language) => wordingOf(language).pages.checkout.contractsNotice,
      languages: LANGUAGES,
      orders: adapters.orders,
      sellers: await adapters.sellers(),
      rates: await adapters.rates(),
      travel,
      cache: await cache(),
      clock,
      log,
      directBooking: settings.directBooking,
      feePercent: settings.booking.feePercent,
      baseUrl,
    });
  });

  async function isCancelled({ offer }: Order): Promise<boolean> {
    const { planner } = await travel();
    const context = { signal: new AbortController().signal, deadline: deadlineIn(LOOK_UP_MS) };
    return (await cancellationOf(offer.journeys, planner, context)) !== undefined;
  }

  const pages = once(async () => {
    const [{ createPages }, gateway, url] = await Promise.all([
      import("../../web/pages/pages.ts"),
      adapters.gateway(),
      baseUrl(),
    ]);
    return createPages({
      orderService,
      isCancelled,
      baseUrl: () => url,
      operator: adapters.operator,
      gateway,
      clock,
      log,
    });
  });

  async function close(): Promise<void> {
    await Promise.allSettled([worker?.stop(), ...underWay]);
    await adapters.close();
  }

  return { orders: adapters.orders, orderService, bookingService, pages, close };
}
