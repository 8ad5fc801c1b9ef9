import { expect, onTestFinished, test } from "vitest";
import { sandboxGateway } from "../../src/adapters/payments/sandbox/gateway.ts";
import { auditPayments } from "../../src/adapters/payments/sandbox/testing/audit.ts";
import { sandboxBuyer } from "../../src/adapters/payments/sandbox/testing/buyer.ts";
import { memoryLedger } from "../../src/adapters/store/testing/memory-orders.ts";
import { newRequest } from "../contracts/provider.ts";
import { fakeRailEurope } from "../fakes/rail-europe.ts";
import { details, oneWay, party, sellerFor } from "../fakes/rail-europe-client.ts";
import { simulateOrder } from "./simulate.ts";
import { simulationSize } from "./size.ts";
import { timeline } from "./timeline.ts";

const { ORDERS, IS_FULL } = simulationSize(100);
const START = Date.parse("2027-02-01T08:00:00+01:00");

test(`each of ${ORDERS} orders from Rail Europe ends with one ticket and one charge, or neither`, async () => {
  const endings = new Set();
  for (let seed = 1; seed <= ORDERS; seed++) {
    const time = timeline(START);
    const parts = { clock: time.clock, ledger: memoryLedger(), faults: async () => undefined };
    const fake = await fakeRailEurope(parts);
    onTestFinished(fake.close);
    Object.assign(fake.quirks, { fee: seed % 5 === 0 ? 795 : 0, soldOut: seed % 23 === 0 });
    const seller = await sellerFor(fake.settings, time.clock);
    const offer = (await seller.offers(oneWay, newRequest())).value.find(({ refundable }) => refundable === "with_fee");
    async function audit({ reference }) {
      const { sales, refunds } = fake.books();
      return { ...(await auditPayments(parts.ledger, reference)), sales, ticketRefunds: refunds };
    }
    const market = { seller, gateway: sandboxGateway(parts), buyer: sandboxBuyer(parts), offer, party, details, audit };
    endings.add(await simulateOrder({ seed, time, market }));
  }
  expect([...endings]).toContainEqual(expect.stringMatching(/^ticket: /));
  if (!IS_FULL) return;
  expect([...endings]).toEqual(
    expect.arrayContaining(["ticket: confirmed", "ticket: refunded", "no ticket: not_sold, money given back"]),
  );
}, 600_000);
