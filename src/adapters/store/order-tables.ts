import { type Migration, sql } from "kysely";
import { countsMigration } from "./order-counts.ts";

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
