import { fakeStripe } from "../fakes/stripe.ts";
import { openStripe } from "../fakes/stripe-client.ts";
import { sandboxMarket } from "./sandbox-market.ts";
import { simulateOrder } from "./simulate.ts";
import { timeline } from "./timeline.ts";

const START = Date.parse("2027-02-01T08:00:00+01:00");

export async function simulateWithStripe(seed, { prepare = (_fake) => {}, excuses = [] } = {}) {
  const time = timeline(START);
  const fake = await fakeStripe(time);
  try {
    prepare(fake);
    const sandbox = await sandboxMarket({ clock: time.clock, faults: async () => {} });
    const market = {
      ...sandbox,
      gateway: await openStripe(fake.settings, time.clock),
      buyer: fake,
      audit: async (order) => ({ ...(await sandbox.audit(order)), ...fake.books(order.reference) }),
    };
    return { ending: await simulateOrder({ seed, time, market, excuses }), exchanges: fake.exchanges };
  } finally {
    await fake.close();
  }
}
