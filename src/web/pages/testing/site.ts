import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { onTestFinished } from "vitest";
import { sandboxGateway } from "../../../adapters/payments/sandbox/gateway.ts";
import { auditPayments } from "../../../adapters/payments/sandbox/testing/audit.ts";
import { sandboxBuyer } from "../../../adapters/payments/sandbox/testing/buyer.ts";
import { sandboxSeller } from "../../../adapters/sellers/sandbox/seller.ts";
import { ADULT, BERN, bound, DEPARTURE, ZURICH } from "../../../adapters/sellers/sandbox/testing/journeys.ts";
import { memoryLedger, memoryOrders } from "../../../adapters/store/testing/memory-orders.ts";
import { linksOf } from "../../../booking/checkout/links.ts";
import { priceOf } from "../../../booking/checkout/price.ts";
import { createOrderService } from "../../../booking/orders/order-service.ts";
import { DAY } from "../../../model/time.ts";
import { faultsFrom } from "../../../ports/booking/sandbox.ts";
import { createPages } from "../pages.ts";

const operator = {
  name: "Example Rail",
  supportEmail: "help@example.org",
  termsUrl: "https://example.org/terms",
  privacyUrl: "https://example.org/privacy",
};

export const EVERYTHING = ["title", "birthDate", "phone", "countryOfResidence", "document"];

/**
 * The pages on loopback, over the sandbox and orders in memory, with one order open. No worker runs and the clock
 * stands still: a test moves `world.now`, sets `world.fail` as `PERRON_SANDBOX_FAIL`, and calls `advance`.
 */
export async function startSite({
  fail = "",
  party = [ADULT],
  offer: changes = {},
  rate,
  publicUrl,
  origins = [],
} = {}) {
  const world = { now: DEPARTURE - 7 * DAY, fail };
  const clock = () => world.now;
  const faults = (step, moment) => faultsFrom(world.fail)(step, moment);
  const ledger = memoryLedger();
  const seller = sandboxSeller({ ledger, clock, faults, makePdf: async ({ name }) => Buffer.from(`%PDF ${name}`) });
  const gateway = { ...sandboxGateway({ ledger, clock, faults }), origins };
  const logged = [];
  const write = (...entry) => logged.push(entry);
  const log = { debug: write, info: write, warn: write, error: write };
  const mails = [];
  const orders = memoryOrders();
  const orderService = createOrderService({
    orders,
    sellers: [seller],
    gateway,
    mailer: { send: async (email) => void mails.push(email) },
    emailFor: async (order, { kind }) => ({ kind, link: linksOf(url, order).mailed, tickets: order.tickets }),
    returnUrl: async (order) => linksOf(url, order).afterPayment,
    retentionMs: 30 * DAY,
    clock,
    log,
  });
  const pages = createPages({
    orderService: async () => orderService,
    isCancelled: async () => false,
    baseUrl: () => publicUrl ?? url,
    operator,
    gateway,
    clock,
    log,
  });
  const server = createServer(getRequestListener(pages.fetch));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;

  const query = { bounds: [bound(ZURICH, BERN)], party };
  const { value: offers } = await seller.offers(query, { signal: new AbortController().signal });
  const offer = { ...offers.find(({ refundable }) => refundable !== "no"), ...changes };
  const price = priceOf(offer.fare, 5, rate);
  const opened = await orderService.open({
    offerId: randomUUID(),
    seller: "sandbox",
    offer,
    party,
    price,
    language: "en",
  });
  const { reference } = opened;
  return {
    url,
    world,
    mails,
    logged,
    orders,
    reference,
    links: linksOf(url, opened),
    bank: sandboxBuyer({ ledger, clock }),
    books: () => auditPayments(ledger, reference),
    order: () => orderService.find(reference),
    advance: () => orderService.advance(reference),
  };
}
