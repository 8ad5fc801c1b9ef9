import { type OrderTables, orderMigrations } from "./order-tables.ts";
import { openPostgres, type PostgresPlace } from "./postgres.ts";
import { type KeyChange, type Rotation, rotateKey } from "./rotation.ts";
import { type OrderStore, unlockOrders } from "./sql-orders.ts";

/** The two counts are locked in the order of their names, or two orders moving in opposite ways would deadlock. */
const MIGRATIONS = orderMigrations([
  `create function count_order() returns trigger language plpgsql set search_path from current as $$ begin
    insert into counts
      select * from (values (old.status, -1), (new.status, 1)) as change (status, orders)
      where status is not null order by status
      on conflict (status) do update set orders = counts.orders + excluded.orders;
    return null;
  end $$`,
  "create trigger count_added_or_removed after insert or delete on orders for each row execute function count_order()",
  `create trigger count_moved after update of status on orders
    for each row when (old.status <> new.status) execute function count_order()`,
]);

export const openPostgresOrders = async (place: PostgresPlace, key: string): Promise<OrderStore> =>
  unlockOrders(await openPostgres<OrderTables>(place, MIGRATIONS), key);

export async function rotatePostgresKey(place: PostgresPlace, keys: KeyChange): Promise<Rotation> {
  const db = await openPostgres<OrderTables>(place, MIGRATIONS);
  return rotateKey(db, keys).finally(() => db.destroy());
}
