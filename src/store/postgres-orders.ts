import { ORDER_MIGRATIONS, type OrderTables } from "./order-tables.ts";
import { openPostgres, type PostgresPlace } from "./postgres.ts";
import { type OrderStore, unlockOrders } from "./sql-orders.ts";

export const openPostgresOrders = async (place: PostgresPlace, key: string): Promise<OrderStore> =>
  unlockOrders(await openPostgres<OrderTables>(place, ORDER_MIGRATIONS), key);
