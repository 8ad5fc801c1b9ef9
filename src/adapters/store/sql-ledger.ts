import { type Kysely, type Migration, sql } from "kysely";
import type { Ledger } from "../../ports/booking/sandbox.ts";

export interface LedgerTables {
  /** `value` is JSON. */
  entries: { key: string; value: string };
}

export const LEDGER_MIGRATIONS: Record<string, Migration> = {
  "001_entries": {
    up: ({ schema }) =>
      schema
        .createTable("entries")
        .addColumn("key", "text", (column) => column.primaryKey().notNull())
        .addColumn("value", "text", (column) => column.notNull())
        .execute(),
  },
};

export interface LedgerStore extends Ledger {
  keys(): Promise<string[]>;
  close(): Promise<void>;
}

/** `lock` keeps others from an entry until the transaction ends. */
export function sqlLedger(
  db: Kysely<LedgerTables>,
  lock?: (transaction: Kysely<LedgerTables>, key: string) => Promise<unknown>,
): LedgerStore {
  return {
    read: (key) => read(db, key),
    update: (key, change) =>
      db.transaction().execute(async (transaction) => {
        await lock?.(transaction, key);
        const entry = change(await read(transaction, key));
        await write(transaction, key, entry);
        return entry;
      }),
    async entries(prefix) {
      const rows = await db
        .selectFrom("entries")
        .selectAll()
        .where(sql`substr(key, 1, length(${prefix}))`, "=", prefix)
        .execute();
      // Here, since a database sorts by its own locale.
      return rows.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ value }) => JSON.parse(value));
    },
    keys: async () => (await db.selectFrom("entries").select("key").execute()).map(({ key }) => key),
    close: () => db.destroy(),
  };
}

async function read<T>(db: Kysely<LedgerTables>, key: string): Promise<T | undefined> {
  const row = await db.selectFrom("entries").select("value").where("key", "=", key).executeTakeFirst();
  return row && JSON.parse(row.value);
}

function write(db: Kysely<LedgerTables>, key: string, entry: unknown): Promise<unknown> {
  if (entry === undefined) return db.deleteFrom("entries").where("key", "=", key).execute();
  const value = JSON.stringify(entry);
  return db
    .insertInto("entries")
    .values({ key, value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
}
