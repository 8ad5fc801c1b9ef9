import { sql } from "kysely";
import { openPostgres, type PostgresPlace } from "./postgres.ts";
import { LEDGER_MIGRATIONS, type LedgerStore, type LedgerTables, sqlLedger } from "./sql-ledger.ts";

/** The lock is on the key, as there may be no row yet. */
export const openPostgresLedger = async (place: PostgresPlace): Promise<LedgerStore> =>
  sqlLedger(await openPostgres<LedgerTables>(place, LEDGER_MIGRATIONS), (transaction, key) =>
    sql`select pg_advisory_xact_lock(hashtext(${key}))`.execute(transaction),
  );
