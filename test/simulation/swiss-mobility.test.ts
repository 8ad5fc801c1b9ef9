import { expect, test } from "vitest";
import { sandboxGateway } from "../../src/adapters/payments/sandbox/gateway.ts";
import { auditPayments } from "../../src/adapters/payments/sandbox/testing/audit.ts";
import { sandboxBuyer } from "../../src/adapters/payments/sandbox/testing/buyer.ts";
import { memoryLedger } from "../../src/adapters/store/testing/memory-orders.ts";
import { fakeSwissMobility } from "../fakes/swiss-mobility.ts";
import { BERN, detailsOf, swissMobilityWith, ZURICH } from "../fakes/swiss-mobility-client.ts";
import { simulateOrder } from "./simulate.ts";
import { simulationSize } from "./size.ts";
import { timeline } from "./timeline.ts";

const { ORDERS, IS_FULL } = simulationSize(100);
const START = Date.parse("2027-02-01T08:00+01:00");
const bounds = [{ from: ZURICH, to: BERN, time: Date.parse("2027-02-10T09:00+01:00") }];
const party = [
  { age: 40, cards: [] },
  { age: 38, cards: ["half_fare"] },
];

async function marketOn(fake, clock, seed) {
  const PERRON_SWISS_MOBILITY_BOOKING_STATUS = seed % 2 ? "pending" : "committed";
  const seller = await swissMobilityWith({ ...fake.settings, PERRON_SWISS_MOBILITY_BOOKING_STATUS }, clock);
  const [offer] = (await seller.offers({ bounds, party }, { signal: new AbortController().signal })).value;
  if (seed % 10 === 0) fake.style.surcharge = 200;
  if (seed % 10 === 1) fake.style.overcharge = 200;
  const ledger = memoryLedger();
  const gateway = sandboxGateway({ ledger, clock, faults: async () => undefined });
  async function audit({ reference }) {
    const { sales, refunds } = fake.books();
    return { ...(await auditPayments(ledger, reference)), sales, ticketRefunds: refunds };
  }
  return { seller, gateway, offer, party, details: detailsOf(party), buyer: sandboxBuyer({ ledger, clock }), audit };
}

async function endingsOf(options = {}) {
  const endings = [];
  for (let seed = 1; seed <= ORDERS; seed++) {
    const time = timeline(START);
    const fake = await fakeSwissMobility({ clock: time.clock });
    try {
      const market = await marketOn(fake, time.clock, seed);
      endings.push(await simulateOrder({ seed, time, market, excuses: ["sale_unknown"], ...options }));
    } finally {
      await fake.close();
    }
  }
  return endings;
}

test(`each of ${ORDERS} orders ends with one ticket and one charge, or neither, or a lost booking flagged`, async () => {
  const endings = await endingsOf();
  expect(endings).toContainEqual(expect.stringMatching(/^ticket: /));
  if (!IS_FULL) return;
  expect(endings).toEqual(
    expect.arrayContaining([
      "ticket: confirmed",
      "ticket: refunded",
      "no ticket: not_sold, money given back",
      "flagged: sale_unknown",
    ]),
  );
}, 600_000);

test(`each of ${ORDERS} direct orders is sold once if committed, or else not at all, or flagged, and no card is charged`, async () => {
  const seen = new Map();
  const endings = await endingsOf({ direct: true, seen });
  expect(endings).toContainEqual(expect.stringMatching(/^ticket: /));
  if (!IS_FULL) return;
  expect(endings).toEqual(
    expect.arrayContaining([
      "ticket: confirmed",
      "ticket: refunded",
      "no ticket: withdrawn",
      "no ticket: expired",
      "no ticket: sold_out",
      "flagged: sale_unknown",
    ]),
  );
  expect([...seen.keys()].filter((trouble) => trouble.startsWith("confirm ")).length).toBeGreaterThan(2);
}, 600_000);
