import { chmodSync, existsSync, mkdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { DatabaseSync } from "@photostructure/sqlite";
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  type Migration,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  sql,
} from "kysely";
import { PerronError } from "../../model/errors.ts";
import { SECOND } from "../../model/time.ts";
import { hiddenFault, WordedError } from "../../model/worded-error.ts";
import { asDiskFault, type DiskTrouble, diskFault, isCorruption } from "./disk.ts";
import { migrate } from "./migrate.ts";
import { LEDGER_MIGRATIONS, type LedgerStore, type LedgerTables, sqlLedger } from "./sql-ledger.ts";
import { replacedInUse } from "./vault.ts";

const BUSY_TIMEOUT = 10 * SECOND;
const SQLITE_BUSY = 5;
/** By SQLite's own words, since the driver leaves the result code out of a query's error. */
const DISK_TROUBLES = new Map<string, DiskTrouble>([
  ["database or disk is full", "full"],
  ["attempt to write a readonly database", "readOnly"],
  ["unable to open database file", "readOnly"],
  ["disk I/O error", "failing"],
  ["database is locked", "failing"],
]);

type Connection = InstanceType<typeof DatabaseSync>;

/**
 * Opens or creates a database that several processes may share, and brings its tables up to date. A process opens each
 * file once: the driver waits for a lock without yielding, so a second connection would wait for the first in vain.
 */
export async function openSqlite<Tables>(path: string, migrations: Record<string, Migration>): Promise<Kysely<Tables>> {
  let connection: Connection | undefined;
  try {
    createPrivately(path);
    connection = new DatabaseSync(path, { timeout: BUSY_TIMEOUT });
    await switchToWal(connection);
    connection.exec("pragma synchronous = full; pragma fullfsync = on; pragma secure_delete = on");
    const db = new Kysely<Tables>({ dialect: dialectOf(connection) });
    await migrate(db, migrations);
    return db;
  } catch (cause) {
    connection?.close();
    const error = explained(cause, path);
    throw error instanceof PerronError ? error : unreadable(cause, path);
  }
}

/** A fault of the disk or the file, in words. A bug is left as it is. */
function explained(cause: unknown, path: string): unknown {
  if (cause instanceof PerronError) return cause;
  const { message } = cause as Error;
  const trouble = DISK_TROUBLES.get(message);
  if (trouble) return diskFault(trouble, path, cause);
  const isBroken = isCorruption(cause) || message === "file is not a database";
  return isBroken ? unreadable(cause, path) : asDiskFault(cause, path);
}

const unreadable = (cause: unknown, path: string) =>
  hiddenFault(
    "The server cannot read its database.",
    `Could not read ${path}: ${(cause as Error).message}. Restore it from a backup.`,
    { cause },
  );

/** A transaction in SQLite has the whole file to itself, so an entry needs no lock. */
export const openLedger = async (path: string): Promise<LedgerStore> =>
  sqlLedger(await openSqlite<LedgerTables>(path, LEDGER_MIGRATIONS));

/** For a database that cannot be written to. Without a log beside it, it is read as a file that nobody changes. */
export function readSqlite<Tables>(path: string): Kysely<Tables> {
  const uri = `${pathToFileURL(path)}?${existsSync(`${path}-wal`) ? "mode=ro" : "immutable=1"}`;
  return new Kysely({ dialect: dialectOf(new DatabaseSync(new URL(uri), { readOnly: true, timeout: BUSY_TIMEOUT })) });
}

/** Wipes the earlier versions of pages that the write-ahead log holds. False if another process is still reading them. */
export async function emptyLog<Tables>(db: Kysely<Tables>): Promise<boolean> {
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  return rows[0]?.busy === 0;
}

/**
 * Renames a database that nobody has open, with all that its log holds. Only then can it leave WAL mode. This process
 * must not have opened it either: the driver lets go of a closed file only once its statements are garbage collected.
 */
export function takeOutOfUse(path: string, newPath: string): void {
  const connection = new DatabaseSync(path);
  try {
    connection.exec("pragma journal_mode = delete");
  } catch (cause) {
    if (!isBusy(cause)) throw cause;
    throw new WordedError("SERVICE_UNAVAILABLE", `${path} is in use. Stop every Perron that has it open.`, { cause });
  } finally {
    connection.close();
  }
  renameSync(path, newPath);
}

/** The one value of a query, from a file that is neither migrated nor kept open, as a prepared statement would keep it. */
export function peek(path: string, query: string): unknown {
  const connection = new DatabaseSync(path, { timeout: SECOND });
  try {
    let value: unknown;
    connection.function("tell", (told: unknown) => {
      value = told;
      return null;
    });
    connection.exec(`select tell((${query}))`);
    return value;
  } finally {
    connection.close();
  }
}

const isBusy = (error: unknown) => ((error as { errcode: number }).errcode & 0xff) === SQLITE_BUSY;

/** SQLite gives its other files the mode of this one. An existing file is not opened: closing it would drop our locks. */
function createPrivately(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(path, "", { flag: "wx", mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    chmodSync(path, 0o600);
  }
}

/** Of two processes that switch a new file at once, one is turned away without the busy timeout. */
async function switchToWal(connection: Connection): Promise<void> {
  const deadline = performance.now() + BUSY_TIMEOUT;
  for (;;) {
    try {
      return connection.exec("pragma journal_mode = wal");
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw error;
      await pause(20);
    }
  }
}

function dialectOf(connection: Connection): SqliteDialect {
  const database = inKyselysShape(connection);
  return Object.assign(new SqliteDialect({ database }), {
    createDriver: () => new ImmediateDriver({ database }),
    createAdapter: () => new TransactionalAdapter(),
  });
}

/** A transaction that takes its write lock only at its first write fails there at once if another has written since. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

/** Puts migrations in a transaction, so that processes which start together take turns. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** SQLite goes on writing to a file that was deleted or replaced, and reading its cache of one that was emptied. */
function fileGuard(path: string): () => void {
  const { ino } = statSync(path, { bigint: true });
  let isLost = false;
  return () => {
    const now = statSync(path, { bigint: true, throwIfNoEntry: false });
    isLost ||= now?.ino !== ino || now.size === 0n;
    if (isLost) throw replacedInUse();
  };
}

function inKyselysShape(connection: Connection): SqliteDatabase {
  const path = String(connection.location());
  const requireInPlace = fileGuard(path);
  function worded<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw explained(error, path);
    }
  }
  return {
    close: () => connection.close(),
    get inTransaction() {
      return connection.isTransaction;
    },
    prepare(text) {
      if (!connection.isTransaction) worded(requireInPlace);
      const statement = worded(() => connection.prepare(text));
      return {
        reader: statement.columns().length > 0,
        all: (parameters) => worded(() => statement.all(...parameters)),
        run: (parameters) => worded(() => statement.run(...parameters)),
        iterate: (parameters) => statement.iterate(...parameters),
      };
    },
  };
}
