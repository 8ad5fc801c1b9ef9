import { join } from "node:path";
import type { PostgresPlace } from "../../adapters/store/postgres.ts";
import type { Rotation } from "../../adapters/store/rotation.ts";
import type { LedgerStore } from "../../adapters/store/sql-ledger.ts";
import type { OrderStore } from "../../adapters/store/sql-orders.ts";
import { once } from "../../lib/once.ts";
import type { Settings } from "../settings.ts";
import type { Engine, KnownStores } from "./known-stores.ts";
import { sellsLive } from "./rules.ts";

/** Where an installation keeps its orders and the sandbox's books. Opening either creates it if there never was one. */
export interface Databases {
  /** For the operator. Holds no password. */
  name: string;
  known(): Promise<KnownStores>;
  /** Fails if there were orders here, and their store is gone. */
  exist(): Promise<boolean>;
  /** For a store that does not exist: fails if it could not take a first order. */
  requireReadyToBegin(): Promise<void>;
  orders(options?: { isMoving: boolean }): Promise<OrderStore>;
  ledger(): Promise<LedgerStore>;
  /** `keyFile` is where the new key was put, if the old one was in a file. */
  rotateKey(to: string): Promise<Rotation & { keyFile?: string }>;
}

export const databasesOf = (settings: Settings): Databases =>
  settings.databaseUrl ? inPostgres(settings, settings.databaseUrl) : inSqlite(settings);

const knownIn = (settings: Settings, engine: Engine, name: string) =>
  once(async () => (await import("./known-stores.ts")).knownStores(orderFiles(settings), engine, name));

export function inSqlite(settings: Settings): Databases {
  const { folder, database, ledger } = orderFiles(settings);
  // The demo has a key of its own.
  const setting = settings.demo ? undefined : settings.booking.dataKey;
  const key = async () =>
    (await import("../../adapters/store/data-key.ts")).dataKeys({ dataDir: folder, setting, databasePath: database });
  const known = knownIn(settings, "sqlite", database);
  const exist = async () => (await known()).existsInSqlite();

  async function requireReadyToBegin(): Promise<void> {
    await (await known()).requireNoneLeftBehind();
    (await import("../../adapters/store/disk.ts")).requireRoom(folder);
  }

  return {
    name: database,
    known,
    exist,
    requireReadyToBegin,
    async orders() {
      const [stores, { openOrders }] = await Promise.all([known(), import("../../adapters/store/sqlite-orders.ts")]);
      if (!(await exist())) await requireReadyToBegin().then(stores.beginSqlite);
      return stores.guarded(await openOrders({ path: database, key: await key() }));
    },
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
  const name = `The schema ${place.schema} in PostgreSQL at ${host}${pathname}`;
  const known = knownIn(settings, "postgres", name);

  async function exist(): Promise<boolean> {
    if (await (await postgres()).existsInPostgres(place)) return true;
    (await known()).requireNew();
    return false;
  }

  return {
    name,
    known,
    exist,
    requireReadyToBegin: async () => (await known()).requireNoneLeftBehind(),
    async orders(options) {
      const stores = await known();
      // Or new tables would stand in for the lost ones.
      if (stores.identityOf("postgres")) await exist();
      return stores.guarded(await (await postgres()).openPostgresOrders(place, key), options);
    },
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
