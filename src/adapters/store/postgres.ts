import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  type Migration,
  PostgresAdapter,
  PostgresDialect,
  PostgresDriver,
  type PostgresPool,
  type PostgresPoolClient,
  sql,
} from "kysely";
import pg from "pg";
import { PerronError } from "../../model/errors.ts";
import { MINUTE, SECOND } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { migrate } from "./migrate.ts";
import { type OrderTables, orderMigrations } from "./order-tables.ts";
import { type KeyChange, type Rotation, rotateKey } from "./rotation.ts";
import { LEDGER_MIGRATIONS, type LedgerStore, type LedgerTables, sqlLedger } from "./sql-ledger.ts";
import { type OrderStore, unlockOrders } from "./sql-orders.ts";

const CONNECTIONS = 10;
/** Also the longest wait for a free connection. With a statement's time, it fits into a tool call's deadline. */
const CONNECT_TIMEOUT = 3 * SECOND;
const STATEMENT_TIMEOUT = 5 * SECOND;
/** A migration may wait for another instance's, and then rewrite a table. */
const MIGRATION_TIMEOUT = MINUTE;
/** Kysely's own, which earlier releases take. */
const MIGRATION_LOCK = "3853314791062309107";

/** One schema of a database that many instances share. */
export interface PostgresPlace {
  url: string;
  schema: string;
}

/** The two counts are locked in the order of their names, or two orders moving in opposite ways would deadlock. */
const ORDER_MIGRATIONS = orderMigrations([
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

export async function openPostgresOrders(place: PostgresPlace, key: string): Promise<OrderStore> {
  const db = await openPostgres<OrderTables>(place, ORDER_MIGRATIONS);
  const orders = await unlockOrders(db, key);
  return {
    ...orders,
    async requireWritable() {
      // It writes nothing, and yet a read-only server refuses it.
      await db.updateTable("orders").set({ flagged: 0 }).where(sql.lit(false)).execute();
      await orders.requireWritable();
    },
  };
}

export async function rotatePostgresKey(place: PostgresPlace, keys: KeyChange): Promise<Rotation> {
  const db = await openPostgres<OrderTables>(place, ORDER_MIGRATIONS);
  return rotateKey(db, keys).finally(() => db.destroy());
}

/** The lock is on the key, as there may be no row yet. */
export const openPostgresLedger = async (place: PostgresPlace): Promise<LedgerStore> =>
  sqlLedger(await openPostgres<LedgerTables>(place, LEDGER_MIGRATIONS), (transaction, key) =>
    sql`select pg_advisory_xact_lock(hashtext(${key}))`.execute(transaction),
  );

/** Whether anything was ever stored there. It creates nothing, and fails if the database does not answer. */
export async function existsInPostgres(place: PostgresPlace): Promise<boolean> {
  const db = connect<{ pg_tables: { schemaname: string } }>(place);
  const tables = db.selectFrom("pg_tables").select("schemaname").where("schemaname", "=", place.schema);
  return (await tables.execute().finally(() => db.destroy())).length > 0;
}

/** Creates the schema if need be, and brings its tables up to date. Lost connections are replaced on the next use. */
export async function openPostgres<Tables>(
  place: PostgresPlace,
  migrations: Record<string, Migration>,
): Promise<Kysely<Tables>> {
  const patient = new Kysely({ dialect: migrating(poolOf(place, MIGRATION_TIMEOUT)) });
  await migrate(patient, migrations, place.schema).finally(() => patient.destroy());
  return connect(place);
}

const connect = <Tables>(place: PostgresPlace): Kysely<Tables> =>
  new Kysely({ dialect: new PostgresDialect({ pool: poolOf(place, STATEMENT_TIMEOUT) }) });

/** Migrations take turns by a lock that ends with their transaction. Behind a pooler, a session's would never end. */
const migrating = (pool: PostgresPool): PostgresDialect =>
  Object.assign(new PostgresDialect({ pool }), {
    createDriver: () => new LockingDriver({ pool }),
    createAdapter: () =>
      Object.assign(new PostgresAdapter(), { async acquireMigrationLock() {}, async releaseMigrationLock() {} }),
  });

class LockingDriver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await super.beginTransaction(connection, {});
    await connection.executeQuery(CompiledQuery.raw(`select pg_advisory_xact_lock(${MIGRATION_LOCK})`));
  }
}

function poolOf({ url, schema }: PostgresPlace, timeout: number): PostgresPool {
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: "perron",
    max: CONNECTIONS,
    connectionTimeoutMillis: CONNECT_TIMEOUT,
    // For a server that has gone silent, and so cannot enforce its own limit.
    query_timeout: timeout + SECOND,
    keepAlive: true,
    allowExitOnIdle: true,
  });
  // An unheard "error" would end the process. Whoever uses the connection next is told, or gets a new one.
  const ignore = () => {};
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));

  // Whatever the server's defaults: a write must be on the disk before a provider is asked, and must see the latest version.
  return guarded(pool, [
    `search_path = ${pg.escapeIdentifier(schema)}`,
    `statement_timeout = ${timeout}`,
    `idle_in_transaction_session_timeout = ${2 * timeout}`,
    "synchronous_commit = on",
  ]);
}

type Query = (text: string, values?: unknown[]) => Promise<Pick<pg.QueryResult, "rows">>;

/** How to send statements on a connection so that `settings` hold for each. */
async function settle(client: pg.PoolClient, settings: string[]): Promise<Query> {
  const send: Query = (text, values) => client.query(text, values);
  // A pooler greets with a process id of its own making.
  const { rows } = await send("select pg_backend_pid() as id");
  if (rows[0].id !== (client as { processID?: number }).processID) return inTransactions(send, settings);
  const all = [...settings, "default_transaction_isolation = 'read committed'"];
  await send(all.map((setting) => `set ${setting}`).join("; "));
  return send;
}

/** A pooler may give each transaction another session, and that session to others, so nothing is set for longer. */
function inTransactions(send: Query, settings: string[]): Query {
  const begin = ["begin isolation level read committed", ...settings.map((setting) => `set local ${setting}`)].join(
    "; ",
  );
  let isBegun = false;
  return async (text, values) => {
    if (isBegun) {
      isBegun = text !== "commit" && text !== "rollback";
      return send(text, values);
    }
    await send(begin);
    isBegun = text === "begin";
    if (isBegun) return { rows: [] };
    const result = await send(text, values).catch(async (error) => {
      // After any other failure the connection is dropped, which ends the transaction too.
      if (isOurFault(error)) await send("rollback");
      throw error;
    });
    await send("commit");
    return result;
  };
}

/**
 * Turns outages into errors that can be shown, and drops the connection that met one, on which a statement may still be
 * under way. Nothing is sent again: a write that failed this way may have been made.
 */
function guarded(pool: pg.Pool, settings: string[]): PostgresPool {
  const senders = new WeakMap<pg.PoolClient, Query>();

  async function checkOut(): Promise<[pg.PoolClient, Query]> {
    const client = await pool.connect();
    try {
      const send = senders.get(client) ?? (await settle(client, settings));
      senders.set(client, send);
      return [client, send];
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  return {
    end: () => pool.end(),
    async connect() {
      const [client, send] = await checkOut().catch((error) => Promise.reject(explained(error)));
      let outage: PerronError | undefined;
      async function query(text: string, values: unknown[]) {
        if (outage) throw outage;
        return send(text, values).catch((cause) => {
          const error = explained(cause);
          if (error instanceof PerronError) outage = error;
          throw error;
        });
      }
      // Its other form takes a cursor, and nothing here streams.
      return {
        query: query as unknown as PostgresPoolClient["query"],
        release: () => client.release(outage !== undefined),
      };
    },
  };
}

/** SQLSTATE classes that blame the statement: its data, a constraint, its wording. */
const OUR_FAULT = /^(22|23|42(?!501|P01))/;
const isOurFault = (error: unknown): boolean => error instanceof pg.DatabaseError && OUR_FAULT.test(error.code ?? "");

/** By SQLSTATE, or the start of one. Waiting does not mend these. */
const REFUSALS: [code: string, reason: string][] = [
  ["28", "refuses the user or password in PERRON_DATABASE_URL"],
  ["3D000", "does not exist under the name in PERRON_DATABASE_URL"],
  ["42501", "denies its user the right to create or use Perron's tables"],
  ["42P01", "has lost its tables"],
  ["XX001", "is damaged"],
  ["25006", "is read-only"],
  ["53100", "has a full disk"],
];

/** An outage in words that a traveller may see, so with no host, user or password. A bug is left as it is. */
function explained(cause: Error & { code?: string }): Error {
  const code = cause.code ?? "";
  if (isOurFault(cause)) return cause;
  const refusal = /CERT|SSL|TLS|UNABLE_TO_VERIFY/.test(`${code} ${cause.message}`)
    ? "could not be reached over TLS as PERRON_DATABASE_URL asks"
    : REFUSALS.find(([start]) => code.startsWith(start))?.[1];
  const [reason, advice] = refusal
    ? [refusal, "The operator has to mend that."]
    : ["does not answer", "Try again in a few minutes."];
  return new WordedError(
    "SERVICE_UNAVAILABLE",
    `Booking is not available: the database of orders ${reason}. Travel information is not affected. ${advice}`,
    // The cause keeps only the code, since the driver's words may name the host or the user.
    { retryable: !refusal, cause: { code } },
  );
}
