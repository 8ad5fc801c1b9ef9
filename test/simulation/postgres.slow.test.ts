import { expect, test } from "vitest";
import { openPostgresOrders } from "../../src/adapters/store/postgres.ts";
import { closedAfterTest } from "../../src/adapters/store/testing/folder.ts";
import { DATA_KEY, describeWithPostgres } from "../support/postgres.ts";
import { marketFor } from "./sandbox-market.ts";
import { simulateOrder } from "./simulate.ts";
import { simulationSize } from "./size.ts";
import { timeline } from "./timeline.ts";

const { ORDERS, IS_FULL } = simulationSize(32);
const AT_ONCE = 4;
const START = Date.parse("2027-02-01T08:00:00+01:00");

describeWithPostgres("on PostgreSQL, whose calls get lost too", (postgres) => {
  test(`each of ${ORDERS} orders ends with one ticket and one charge, or neither, or flagged for a reason`, async () => {
    const place = { url: await postgres.newDatabase(), schema: "perron_test" };
    const sharedOrders = closedAfterTest(await openPostgresOrders(place, DATA_KEY));
    const [endings, seen] = [[], new Map()];
    async function simulateFrom(first) {
      for (let seed = first; seed <= ORDERS; seed += AT_ONCE) {
        const time = timeline(START);
        endings.push(await simulateOrder({ seed, time, seen, sharedOrders, ...(await marketFor(seed, time.clock)) }));
      }
    }
    await Promise.all(Array.from({ length: AT_ONCE }, (_, index) => simulateFrom(index + 1)));

    const { byStatus, flagged } = await sharedOrders.census(0);
    expect(Object.values(byStatus).reduce((sum, count) => sum + count)).toBe(ORDERS);
    expect(flagged).toBe(endings.filter((ending) => ending.startsWith("flagged")).length);
    expect(endings).toContainEqual(expect.stringMatching(/^ticket: /));
    if (!IS_FULL) return;
    expect([...seen.keys()]).toEqual(expect.arrayContaining(["replace lostReply", "replace lateRequest"]));
    expect(endings).toEqual(expect.arrayContaining(["ticket: confirmed", "ticket: refunded", "no ticket: expired"]));
  }, 3_600_000);
});
