import { LEDGER_MIGRATIONS, type LedgerStore, type LedgerTables, sqlLedger } from "./sql-ledger.ts";
import { openSqlite } from "./sqlite.ts";

/** A transaction in SQLite has the whole file to itself, so an entry needs no lock. */
export const openLedger = async (path: string): Promise<LedgerStore> =>
  sqlLedger(await openSqlite<LedgerTables>(path, LEDGER_MIGRATIONS));
