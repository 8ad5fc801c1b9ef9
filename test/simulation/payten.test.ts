import { expect, test } from "vitest";
import { fakePayten } from "../fakes/payten.ts";
import { paytenFrom } from "../fakes/payten-client.ts";
import { sandboxMarket } from "./sandbox-market.ts";
import { simulateOrder } from "./simulate.ts";
import { simulationSize } from "./size.ts";
import { timeline } from "./timeline.ts";

const { ORDERS, IS_FULL } = simulationSize(100);
/** From the second, many refunds come after the day's settlement, when a void is refused. */
const STARTS = ["2027-02-01T08:00:00Z", "2027-02-01T23:48:00Z"].map(Date.parse);

async function simulate(seed) {
  const time = timeline(STARTS[seed % 2]);
  const preauthorises = seed % 4 < 2;
  const fake = await fakePayten({ clock: time.clock, preauthorises });
  const sandbox = await sandboxMarket({ clock: time.clock, faults: async () => undefined });
  const market = {
    ...sandbox,
    gateway: await paytenFrom(fake.settings, time.clock),
    buyer: fake,
    audit: async (order) => ({ ...(await sandbox.audit(order)), ...fake.books(order.reference) }),
  };
  // Payten does not de-duplicate, so a request that seems lost is never sent again.
  const excuses = ["repayment_unknown", ...(preauthorises ? ["capture_unknown"] : [])];
  return simulateOrder({ seed, time, market, excuses }).finally(fake.close);
}

test(`each of ${ORDERS} orders paid through Payten ends with one ticket and one charge, or neither, or flagged`, async () => {
  const endings = [];
  for (let seed = 1; seed <= ORDERS; seed++) endings.push(await simulate(seed));
  expect(endings).toContainEqual(expect.stringMatching(/^ticket: /));
  if (!IS_FULL) return;
  expect(endings).toEqual(
    expect.arrayContaining([
      "ticket: confirmed",
      "ticket: partially_refunded",
      "ticket: refunded",
      "no ticket: not_paid",
      "no ticket: wrong_amount, money given back",
    ]),
  );
}, 600_000);
