import { ORDER_MIGRATIONS, type OrderTables } from "./order-tables.ts";
import { type OrderStore, unlockOrders } from "./sql-orders.ts";
import { emptyLog, openSqlite } from "./sqlite.ts";

/** `key` is what `dataKey` gives. */
export async function openOrders({ path, key }: { path: string; key: string }): Promise<OrderStore> {
  const db = await openSqlite<OrderTables>(path, ORDER_MIGRATIONS);
  const orders = await unlockOrders(db, key);

  // The log keeps an erased order's earlier versions. At the start too, since a process may have died in between.
  let logHoldsErased = true;
  async function wipeLog(): Promise<void> {
    logHoldsErased = !(await emptyLog(db));
  }

  return {
    ...orders,
    async replace(order, version, filing) {
      const isWritten = await orders.replace(order, version, filing);
      if (isWritten && order.erased !== undefined) await wipeLog();
      return isWritten;
    },
    async waking(now, limit) {
      if (logHoldsErased) await wipeLog();
      return orders.waking(now, limit);
    },
  };
}
