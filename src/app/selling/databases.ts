import { existsSync } from "node:fs";
import { join } from "node:path";
import type { PostgresPlace } from "../../adapters/store/postgres.ts";
import type { Rotation } from "../../adapters/store/rotation.ts";
import type { LedgerStore } from "../../adapters/store/sql-ledger.ts";
import type { OrderStore } from "../../adapters/store/sql-orders.ts";
import type { Settings } from "../settings.ts";
import { sellsLive } from "./rules.ts";

/** Where an installation keeps its orders and the sandbox's books. Opening either creates it if there is none yet. */
export interface Databases {
  /** For the operator. Holds no password. */
  name: string;
  exist(): Promise<boolean>;
  orders(): Promise<OrderStore>;
  ledger(): Promise<LedgerStore>;
  /** `keyFile` is where the new key was put, if the old one was in a file. */
  rotateKey(to: string): Promise<Rotation & { keyFile?: string }>;
}

export const databasesOf = (settings: Settings): Databases =>
  settings.databaseUrl ? inPostgres(settings, settings.databaseUrl) : inSqlite(settings);

export function inSqlite(settings: Settings): Databases {
  const { folder, database, ledger } = orderFiles(settings);
  // The demo has a key of its own.
  const setting = settings.demo ? undefined : settings.booking.dataKey;
  const key = async () =>
    (await import("../../adapters/store/data-key.ts")).dataKey({ dataDir: folder, setting, databasePath: database });
  return {
    name: database,
    exist: async () => existsSync(database),
    orders: async () =>
      (await import("../../adapters/store/sqlite-orders.ts")).openOrders({ path: database, key: await key() }),
    ledger: async () => (await import("../../adapters/store/sqlite.ts")).openLedger(ledger),
    async rotateKey(to) {
      const { rotateSqliteKey } = await import("../../adapters/store/sqlite-orders.ts");
      const rotation = await rotateSqliteKey(database, { from: await key(), to });
      if (setting !== undefined) return rotation;
      const { keyFileIn, replaceKeyFile } = await import("../../adapters/store/data-key.ts");
      await replaceKeyFile(folder, to);
      return { ...rotation, keyFile: keyFileIn(folder) };
    },
  };
}

function inPostgres(settings: Settings, url: string): Databases {
  const place: PostgresPlace = { url, schema: `perron_${kindOfOrders(settings)}` };
  const books: PostgresPlace = { url, schema: `${place.schema}_sandbox` };
  const { host, pathname } = new URL(url);
  const key = settings.booking.dataKey;
  if (!key) throw new Error("The settings let a shared database be used without a key.");
  const postgres = () => import("../../adapters/store/postgres.ts");
  return {
    name: `The schema ${place.schema} in PostgreSQL at ${host}${pathname}`,
    exist: async () => (await postgres()).existsInPostgres(place),
    orders: async () => (await postgres()).openPostgresOrders(place, key),
    ledger: async () => (await postgres()).openPostgresLedger(books),
    rotateKey: async (to) => (await postgres()).rotatePostgresKey(place, { from: key, to }),
  };
}

/** Each kind has a folder, or a schema, so that no worker ever meets an order of another. */
const kindOfOrders = (settings: Settings) => (settings.demo ? "demo" : sellsLive(settings) ? "live" : "test");

export function orderFiles(settings: Settings) {
  const folder = join(settings.dataDir, "orders", kindOfOrders(settings));
  return {
    folder,
    database: join(folder, "orders.sqlite"),
    /** The database, from the start of a move to PostgreSQL. `moving` is a mark that lasts until its end. */
    moved: join(folder, "orders.sqlite.moved"),
    moving: join(folder, "orders.sqlite.moving"),
    ledger: join(folder, "sandbox.sqlite"),
    outbox: join(folder, "outbox"),
    pagePorts: join(folder, "page-ports"),
  };
}

/** A warning, if the data folder holds orders that these settings do not reach. */
export function ordersLeftBehind(settings: Settings): string | undefined {
  const { folder, database, moving } = orderFiles(settings);
  if (!existsSync(moving) && !(settings.databaseUrl && existsSync(database))) return undefined;
  return `Nobody sees to the orders in ${folder}. Run "perron orders move" with PERRON_DATABASE_URL set.`;
}
