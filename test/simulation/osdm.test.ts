import { expect, test } from "vitest";
import { sandboxGateway } from "../../src/adapters/payments/sandbox/gateway.ts";
import { auditPayments } from "../../src/adapters/payments/sandbox/testing/audit.ts";
import { sandboxBuyer } from "../../src/adapters/payments/sandbox/testing/buyer.ts";
import { memoryLedger } from "../../src/adapters/store/testing/memory-orders.ts";
import { newRequest } from "../contracts/provider.ts";
import { fakeOsdm } from "../fakes/osdm.ts";
import { DETAILS, osdmAt, PARTY, SINGLE } from "../fakes/osdm-client.ts";
import { simulateOrder } from "./simulate.ts";
import { simulationSize } from "./size.ts";
import { timeline } from "./timeline.ts";

const { ORDERS, IS_FULL } = simulationSize(104);
const START = Date.parse("2027-02-01T08:00:00+01:00");

async function marketAt(fake, clock) {
  const ledger = memoryLedger();
  const seller = await osdmAt(fake.settings, clock);
  const offer = (await seller.offers(SINGLE, newRequest())).value.find(({ refundable }) => refundable !== "no");
  async function audit({ reference }) {
    const { sales, refunds } = fake.books();
    return { ...(await auditPayments(ledger, reference)), sales, ticketRefunds: refunds };
  }
  const gateway = sandboxGateway({ ledger, clock, faults: async () => {}, deduplicates: true });
  return { seller, gateway, offer, party: PARTY, details: DETAILS, buyer: sandboxBuyer({ ledger, clock }), audit };
}

test(`each of ${ORDERS} orders through OSDM ends with one ticket and one charge, or neither`, async () => {
  const [endings, seen] = [new Set(), new Map()];
  for (let seed = 1; seed <= ORDERS; seed++) {
    const time = timeline(START);
    const style = { version: seed & 1 ? "3.4" : "3.0.5", asynchronous: (seed & 2) > 0, deduplicates: (seed & 4) > 0 };
    const fake = await fakeOsdm({ clock: time.clock, ...style });
    try {
      endings.add(await simulateOrder({ seed, time, seen, market: await marketAt(fake, time.clock) }));
    } finally {
      await fake.close();
    }
  }
  expect([...endings]).toContainEqual(expect.stringMatching(/^ticket: /));
  if (!IS_FULL) return;
  expect([...seen.keys()]).toEqual(expect.arrayContaining(["confirm lostReply", "confirm lateRequest"]));
  expect([...endings]).toEqual(
    expect.arrayContaining(["ticket: confirmed", "ticket: partially_refunded", "ticket: refunded"]),
  );
}, 600_000);
