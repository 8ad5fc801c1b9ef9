import { existsSync, readFileSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { keyFileIn } from "../../adapters/store/data-key.ts";
import { writePrivately } from "../../adapters/store/disk.ts";
import type { OrderStore } from "../../adapters/store/sql-orders.ts";
import { hiddenFault } from "../../model/worded-error.ts";

/*
 * A store that was emptied or swapped looks like a new shop's, so the data folder keeps a record of each store that has
 * held an order:   {"format": 1, "store": IDENTITY}
 * A backup has the identity of its store. A record without one says that a store was begun, and is owed nothing yet.
 */
const FORMAT = 1;

const OUT_OF_REACH =
  "Booking is not available: the server cannot reach its orders. Travel information is not affected.";
const START_ANEW = 'give up the missing orders with "perron orders start-anew"';

export type Engine = "sqlite" | "postgres";

type Files = Record<"folder" | "database" | "moved" | "moving" | "outbox", string>;

export type KnownStores = ReturnType<typeof knownStores>;

export const hasContent = (path: string): boolean => existsSync(path) && statSync(path).size > 0;

const lost = (name: string, state: string) =>
  hiddenFault(OUT_OF_REACH, `${name} ${state}. Nothing is sold until you restore it from a backup, or ${START_ANEW}.`);

export function requireSame(name: string, expected: string | undefined, identity: string | undefined): void {
  if (expected === undefined || identity === expected) return;
  throw lost(name, identity ? "is another store than the one that held the orders" : "has been emptied");
}

/** What the data folder knows of its stores. `inUse` is the one that the settings name, and `name` is for the operator. */
export function knownStores({ folder, database, moved, moving, outbox }: Files, inUse: Engine, name: string) {
  // Beside the folder, so that they outlast its loss.
  const pathOf = (engine: Engine) => `${folder}-${engine}.json`;

  function recordOf(engine: Engine): { store?: string } | undefined {
    const path = pathOf(engine);
    if (!existsSync(path)) return undefined;
    const record = jsonIn(path);
    if (record?.format === FORMAT) return record;
    const fault = "is damaged, not readable or from a newer release";
    throw hiddenFault(OUT_OF_REACH, `${path} ${fault}. If the orders are sound, delete it, and it is made anew.`);
  }

  const identityOf = (engine: Engine) => recordOf(engine)?.store;

  const record = (engine: Engine, store?: string, replace = true) =>
    writePrivately(pathOf(engine), `${JSON.stringify({ format: FORMAT, store })}\n`, { replace });

  /** Whether there is a SQLite store. Fails if there was one. */
  function existsInSqlite(): boolean {
    // In this order: whoever makes any of these has written the record before, unless it was release 0.1.0.
    const hasRemains = [database, moved, keyFileIn(folder), outbox].some((path) => existsSync(path));
    const known = recordOf("sqlite");
    if (hasContent(database)) return true;
    if (known ? known.store === undefined : !hasRemains) return false;
    throw lost(database, existsSync(database) ? "has been emptied" : "is missing");
  }

  /** Fails if a change of database has left orders where the settings do not reach them. */
  async function requireNoneLeftBehind(): Promise<void> {
    const leftBehind = (where: string, remedy: string) =>
      hiddenFault(OUT_OF_REACH, `Nobody sees to the orders in ${where}, so nothing is sold. ${remedy}.`);
    const unmoved = () => leftBehind(folder, 'Run "perron orders move" with PERRON_DATABASE_URL set');
    if (existsSync(moving)) throw unmoved();
    if (inUse === "sqlite") {
      if (identityOf("postgres")) throw leftBehind("PostgreSQL", `Set PERRON_DATABASE_URL again, or ${START_ANEW}`);
    } else if (hasContent(database)) {
      if ((await import("../../adapters/store/sqlite-orders.ts")).holdsOpenOrders(database)) throw unmoved();
    } else if (identityOf("sqlite")) {
      throw lost(database, "is missing or empty, and its orders were never moved");
    }
  }

  /** Puts the store on record with its first order. Gives the check that it is still that store, with its orders. */
  function watch(store: OrderStore): () => Promise<void> {
    let held: string | undefined;
    return async () => {
      const recorded = identityOf(inUse);
      const expected = held ?? recorded;
      const identity = await store.identity();
      requireSame(name, expected, identity);
      held ??= identity;
      // A shop on PostgreSQL may have a read-only data folder. `perron doctor` tells what that costs.
      if (identity && !recorded) await record(inUse, identity).catch(() => {});
    };
  }

  return {
    identityOf,
    existsInSqlite,
    requireNoneLeftBehind,

    /** Before its key and its file are made, or they would be taken for the remains of a lost store. */
    async beginSqlite(): Promise<void> {
      if (!recordOf("sqlite")) await record("sqlite", undefined, false);
    },

    /** For a PostgreSQL store that does not exist. */
    requireNew(): void {
      if (identityOf("postgres")) throw lost(name, "is missing, or the URL names another database");
    },

    /** Nothing is expected of that store from now on. */
    forget: (engine: Engine): Promise<void> =>
      engine === "sqlite" ? record(engine) : rm(pathOf(engine), { force: true }),

    /**
     * Takes the store over, and refuses it whenever it is not the one on record. Orders that were left behind elsewhere
     * stop new sales and denials, but no order that is here.
     */
    async guarded(store: OrderStore, { isMoving = false } = {}): Promise<OrderStore> {
      const requireKnown = watch(store);
      async function requireAll(): Promise<void> {
        await requireKnown();
        if (!isMoving) await requireNoneLeftBehind();
      }
      await requireKnown().catch(async (error) => {
        await store.close();
        throw error;
      });
      return {
        ...store,
        async insert(order, filing, bids) {
          await requireAll();
          const isWritten = await store.insert(order, filing, bids);
          await requireKnown();
          return isWritten;
        },
        async get(reference) {
          const stored = await store.get(reference);
          if (!stored) await requireAll();
          return stored;
        },
        async waking(now, limit) {
          // Also how a data folder learns of the orders that other instances make.
          await requireKnown();
          return store.waking(now, limit);
        },
        async requireWritable() {
          await requireAll();
          await store.requireWritable();
        },
      };
    },
  };
}

function jsonIn(path: string): { format?: unknown; store?: string } | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}
