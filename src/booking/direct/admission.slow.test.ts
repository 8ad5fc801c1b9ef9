import { expect, test } from "vitest";
import { DATA_KEY, describeWithPostgres } from "../../../test/support/postgres.ts";
import { openPostgresOrders } from "../../adapters/store/postgres.ts";
import { closedAfterTest } from "../../adapters/store/testing/folder.ts";
import { sampleOrder } from "../../adapters/store/testing/sample-order.ts";
import { filingOf } from "../orders/records.ts";
import { newReference } from "../orders/secrets.ts";
import { admit } from "./admission.ts";

describeWithPostgres("direct orders at three instances on PostgreSQL", (postgres) => {
  test("are admitted once for each passenger, and up to the cap exactly", async () => {
    const place = { url: await postgres.newDatabase(), schema: "perron_test" };
    const stores = [];
    while (stores.length < 3) stores.push(closedAfterTest(await openPostgresOrders(place, DATA_KEY)));
    const { created, price } = sampleOrder();
    const ports = { clock: () => created, dailyCaps: [{ ...price.total, minor: 10 * price.total.minor }] };

    async function admitted(names) {
      const orders = names.map((firstName) => {
        const details = { email: "", travellers: [{ firstName, lastName: "Caduff", age: 40 }] };
        return sampleOrder({ reference: newReference(), state: "holding", direct: {}, tickets: [], details });
      });
      for (const order of orders) await stores[0].insert(order, filingOf(order, 0));
      const refusals = await Promise.all(orders.map((order, at) => admit(order, { ...ports, orders: stores[at % 3] })));
      return names.filter((_, at) => !refusals[at]).sort();
    }
    expect(await admitted(Array(6).fill(["Ada", "Beat"]).flat())).toEqual(["Ada", "Beat"]);
    expect(await admitted([..."CDEFGHIJKLMNOPQRSTUV"])).toHaveLength(8);
  });
});
