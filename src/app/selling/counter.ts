import { createSales, type Sales } from "../../booking/orders/sales.ts";
import { startWorker, type Worker } from "../../booking/orders/worker.ts";
import { once } from "../../lib/once.ts";
import type { Cache } from "../../ports/cache.ts";
import type { Travel } from "../../travel/travel.ts";
import { backOffice, type OfficeParts } from "./back-office.ts";

export interface CounterParts extends OfficeParts {
  travel(): Promise<Travel>;
  cache(): Promise<Cache>;
}

/** What a server sells through. Its worker starts with the first use of the orders. */
export function openCounter({ travel, cache, ...parts }: CounterParts) {
  const { settings, clock, log, baseUrl } = parts;
  const office = backOffice(parts);
  const underWay = new Set<Promise<void>>();
  let worker: Worker | undefined;

  const sales = once(async (): Promise<Sales> => {
    const ports = await office.ports();
    const plain = createSales(ports);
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

  const shop = once(async () => {
    const { createShop } = await import("../../booking/shop.ts");
    return createShop({
      sales,
      orders: office.orders,
      sellers: await office.sellers(),
      rates: await office.rates(),
      travel,
      cache: await cache(),
      clock,
      log,
      directBooking: settings.directBooking,
      feePercent: settings.booking.feePercent,
      baseUrl,
    });
  });

  const pages = once(async () => {
    const [{ createPages }, gateway, url] = await Promise.all([
      import("../../web/pages/pages.ts"),
      office.gateway(),
      baseUrl(),
    ]);
    return createPages({ sales, baseUrl: () => url, operator: office.operator, gateway, clock, log });
  });

  async function close(): Promise<void> {
    await Promise.allSettled([worker?.stop(), ...underWay]);
    await office.close();
  }

  return { orders: office.orders, sales, shop, pages, close };
}
