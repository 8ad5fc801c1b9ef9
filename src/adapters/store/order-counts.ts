import { type Kysely, type Migration, sql } from "kysely";
import type { Instant } from "../../model/time.ts";
import type { OrderTables } from "./order-tables.ts";

/** The status of a row from before statuses were filed, until someone with the key has read it. */
export const UNKNOWN = "unknown";

export interface Census {
  byStatus: Record<string, number>;
  flagged: number;
  /** Orders that a worker should have looked at by now. */
  overdue: number;
}

/** Counting a million rows takes too long for a probe, so each database's own `triggers` keep a running count. */
export const countsMigration = (triggers: string[]): Migration => ({
  async up(db) {
    await db.schema
      .alterTable("orders")
      .addColumn("status", "text", (column) => column.notNull().defaultTo(UNKNOWN))
      .execute();
    await sql`create index orders_of_unknown_status on orders (id) where status = ${sql.lit(UNKNOWN)}`.execute(db);
    await db.schema
      .createTable("counts")
      .addColumn("status", "text", (column) => column.primaryKey().notNull())
      .addColumn("orders", "integer", (column) => column.notNull())
      .execute();
    await sql`insert into counts select status, count(*) from orders group by status`.execute(db);
    for (const trigger of triggers) await sql.raw(trigger).execute(db);
  },
});

export async function takeCensus(db: Kysely<OrderTables>, dueBy: Instant): Promise<Census> {
  const orders = db.selectFrom("orders").select(db.fn.countAll().as("count"));
  const counts = await db.selectFrom("counts").selectAll().where("orders", ">", 0).execute();
  const flagged = await orders.where("flagged", "=", 1).executeTakeFirstOrThrow();
  const overdue = await orders.where("wake", "<=", dueBy).executeTakeFirstOrThrow();
  return {
    byStatus: Object.fromEntries(counts.map(({ status, orders }) => [status, orders])),
    flagged: Number(flagged.count),
    overdue: Number(overdue.count),
  };
}
