// One of several processes on a data folder or database. It starts on each that its parent names, and reports what it did.
import { join } from "node:path";
import { dataKey } from "../data-key.ts";
import { openPostgresLedger, openPostgresOrders } from "../postgres.ts";
import { openLedger } from "../sqlite.ts";
import { openOrders } from "../sqlite-orders.ts";
import { sampleOrder, UNFILED } from "./sample-order.ts";

async function open({ dataDir, url, key: given }) {
  if (url) {
    const orders = await openPostgresOrders({ url, schema: "orders" }, given);
    return { key: given, orders, ledger: await openPostgresLedger({ url, schema: "ledger" }) };
  }
  const path = join(dataDir, "orders.sqlite");
  const key = await dataKey({ dataDir, setting: undefined, databasePath: path });
  const orders = await openOrders({ path, key });
  return { key, orders, ledger: await openLedger(join(dataDir, "ledger.sqlite")) };
}

process.on("message", async ({ writes, ...place }) => {
  const { key, orders, ledger } = await open(place);
  const own = sampleOrder({ reference: `PN-${process.pid}` });
  await orders.insert(own, UNFILED);
  const holder = await orders.claim("offer", own.reference);
  for (let written = 0; written < writes; ) {
    const { order, version } = await orders.get(holder);
    if (!(await orders.replace({ ...order, tries: order.tries + 1 }, version, UNFILED))) continue;
    await ledger.update("count", (count = 0) => count + 1);
    written++;
  }
  await Promise.all([orders.close(), ledger.close()]);
  process.send({ key, holder });
});
process.send("ready");
