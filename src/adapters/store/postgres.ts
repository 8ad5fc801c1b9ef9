import { Kysely, type Migration, PostgresDialect, type PostgresPool, type PostgresPoolClient } from "kysely";
import pg from "pg";
import { PerronError } from "../../model/errors.ts";
import { MINUTE, SECOND } from "../../model/time.ts";
import { migrate } from "./migrate.ts";
import { explained } from "./postgres-errors.ts";

const CONNECTIONS = 10;
/** Also the longest wait for a free connection. With a statement's time, it fits into a tool call's deadline. */
const CONNECT_TIMEOUT = 3 * SECOND;
const STATEMENT_TIMEOUT = 5 * SECOND;
/** A migration may wait for another instance's, and then rewrite a table. */
const MIGRATION_TIMEOUT = MINUTE;

/** One schema of a database that many instances share. */
export interface PostgresPlace {
  url: string;
  schema: string;
}

/** Creates the schema if need be, and brings its tables up to date. Lost connections are replaced on the next use. */
export async function openPostgres<Tables>(
  place: PostgresPlace,
  migrations: Record<string, Migration>,
): Promise<Kysely<Tables>> {
  const patient = connect(place, MIGRATION_TIMEOUT);
  await migrate(patient, migrations, place.schema).finally(() => patient.destroy());
  return connect(place, STATEMENT_TIMEOUT);
}

/** Whether anything was ever stored there. It creates nothing, and fails if the database does not answer. */
export async function existsInPostgres(place: PostgresPlace): Promise<boolean> {
  const db = connect<{ pg_tables: { schemaname: string } }>(place, STATEMENT_TIMEOUT);
  const tables = db.selectFrom("pg_tables").select("schemaname").where("schemaname", "=", place.schema);
  return (await tables.execute().finally(() => db.destroy())).length > 0;
}

function connect<Tables>({ url, schema }: PostgresPlace, timeout: number): Kysely<Tables> {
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

  // Whatever the server's defaults: a write must be on the disk before a request is sent, and must see the latest version.
  const setUp = `set search_path = ${pg.escapeIdentifier(schema)};
    set statement_timeout = ${timeout};
    set idle_in_transaction_session_timeout = ${2 * timeout};
    set synchronous_commit = on;
    set default_transaction_isolation = 'read committed'`;
  return new Kysely({ dialect: new PostgresDialect({ pool: guarded(pool, setUp) }) });
}

/**
 * Turns outages into errors that can be shown, and drops the connection that met one, on which a statement may still be
 * under way. Nothing is sent again: a write that failed this way may have been made.
 */
function guarded(pool: pg.Pool, setUp: string): PostgresPool {
  const ready = new WeakSet<pg.PoolClient>();

  async function checkOut(): Promise<pg.PoolClient> {
    const client = await pool.connect();
    if (ready.has(client)) return client;
    await client.query(setUp).catch((error) => {
      client.release(true);
      throw error;
    });
    ready.add(client);
    return client;
  }

  return {
    end: () => pool.end(),
    async connect() {
      const client = await checkOut().catch((error) => Promise.reject(explained(error)));
      let outage: PerronError | undefined;
      async function query(text: string, values: unknown[]) {
        if (outage) throw outage;
        return client.query(text, values).catch((cause) => {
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
