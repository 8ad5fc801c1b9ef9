import { dirname } from "node:path";
import type { DataKeys } from "./data-key.ts";
import { requireRoom } from "./disk.ts";
import { type OrderTables, orderMigrations } from "./order-tables.ts";
import { type KeyChange, type Rotation, rotateKey } from "./rotation.ts";
import { type OrderStore, unlockOrders } from "./sql-orders.ts";
import { emptyLog, openSqlite, peek } from "./sqlite.ts";

const COUNT_IN = "insert into counts values (new.status, 1) on conflict (status) do update set orders = orders + 1;";
const COUNT_OUT = "update counts set orders = orders - 1 where status = old.status;";
const MIGRATIONS = orderMigrations([
  `create trigger count_added after insert on orders begin ${COUNT_IN} end`,
  `create trigger count_removed after delete on orders begin ${COUNT_OUT} end`,
  `create trigger count_moved after update of status on orders
    when old.status <> new.status begin ${COUNT_OUT} ${COUNT_IN} end`,
]);

/** `key` is what `dataKeys` gives. */
export async function openOrders({ path, key }: { path: string; key: DataKeys }): Promise<OrderStore> {
  const db = await openSqlite<OrderTables>(path, MIGRATIONS);
  const orders = await unlockOrders(db, key);

  // The log keeps an erased order's earlier versions. At the start too, since a process may have died in between.
  let logHoldsErased = true;
  async function wipeLog(): Promise<void> {
    logHoldsErased = !(await emptyLog(db));
  }

  return {
    ...orders,
    async insert(order, filing, bids) {
      requireRoom(dirname(path));
      return orders.insert(order, filing, bids);
    },
    async requireWritable() {
      requireRoom(dirname(path));
      await orders.requireWritable();
    },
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

/** Whether any order still needs a step, a person or its erasure, which takes no key to see. In doubt, one does. */
export function holdsOpenOrders(path: string): boolean {
  try {
    return peek(path, "select exists (select 1 from orders where wake is not null or flagged = 1)") !== 0;
  } catch {
    return true;
  }
}

export async function rotateSqliteKey(path: string, keys: KeyChange): Promise<Rotation> {
  const db = await openSqlite<OrderTables>(path, MIGRATIONS);
  try {
    const rotation = await rotateKey(db, keys);
    await emptyLog(db);
    return rotation;
  } finally {
    await db.destroy();
  }
}
