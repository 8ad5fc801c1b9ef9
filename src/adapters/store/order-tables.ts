import { type Kysely, type Migration, sql } from "kysely";
import type { Instant } from "../../model/time.ts";

/** Ids are keyed hashes, and bytes are sealed (see `vault.ts`). Times are milliseconds since 1970. */
export interface OrderTables {
  keys: { id: number; secret: Uint8Array };
  orders: {
    id: string;
    version: number;
    created: number;
    wake: number | null;
    flagged: 0 | 1;
    status: string;
    /** Apart from the document, so that a worker's look for what is due does not read tickets. */
    reference: Uint8Array;
    document: Uint8Array;
  };
  claims: { id: string; holder: string; reference: Uint8Array };
  counts: { status: string; orders: number };
}

/** What each sealed column is bound to. */
export const PLACES = {
  reference: (id: string) => `reference ${id}`,
  document: (id: string, version: number) => `document ${id} ${version}`,
  claim: (id: string) => `claim ${id}`,
};

/** The status of a row from before statuses were filed, until someone with the key has read it. */
export const UNKNOWN = "unknown";

/** PostgreSQL's name. SQLite stores bytes as they are under any type. */
const BYTES = sql`bytea`;

export const orderMigrations = (countingTriggers: string[]): Record<string, Migration> => ({
  "001_orders": {
    async up({ schema }) {
      await schema
        .createTable("keys")
        .addColumn("id", "integer", (column) => column.primaryKey())
        .addColumn("secret", BYTES, (column) => column.notNull())
        .execute();
      await schema
        .createTable("orders")
        .addColumn("id", "text", (column) => column.primaryKey().notNull())
        .addColumn("version", "integer", (column) => column.notNull())
        .addColumn("created", "double precision", (column) => column.notNull())
        .addColumn("wake", "double precision")
        .addColumn("flagged", "integer", (column) => column.notNull())
        .addColumn("reference", BYTES, (column) => column.notNull())
        .addColumn("document", BYTES, (column) => column.notNull())
        .execute();
      await schema.createIndex("orders_by_wake").on("orders").column("wake").execute();
      await schema.createIndex("orders_by_age").on("orders").columns(["created", "id"]).execute();
      await schema.createIndex("orders_by_flag").on("orders").columns(["flagged", "created", "id"]).execute();
      await schema
        .createTable("claims")
        .addColumn("id", "text", (column) => column.primaryKey().notNull())
        .addColumn("holder", "text", (column) => column.notNull())
        .addColumn("reference", BYTES, (column) => column.notNull())
        .execute();
    },
  },
  "002_counts": countsMigration(countingTriggers),
});

/** Counting a million rows takes too long for a probe, so each database's own `triggers` keep a running count. */
const countsMigration = (triggers: string[]): Migration => ({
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

export interface Census {
  byStatus: Record<string, number>;
  flagged: number;
  /** Orders that a worker should have looked at by now. */
  overdue: number;
}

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
