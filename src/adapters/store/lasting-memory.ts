import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { PerronError } from "../../model/errors.ts";
import { type Clock, HOUR, SECOND } from "../../model/time.ts";
import { StoreAway, unlessAway } from "../../ports/cache.ts";
import type { Log } from "../../ports/log.ts";
import type { Memory } from "../../ports/memory.ts";
import type { MemoryDatabase, OpenMemory } from "./memory-database.ts";
import { eraseExpired, hasContexts, type MemoryRows, type NewJourney, unlockMemory } from "./sql-memory.ts";

/** A database that hangs must leave a call the time to answer without it. */
const PATIENCE = 3 * SECOND;
/** After that it is left alone for this long, so that no call waits twice. */
const REST = 5 * SECOND;
const REOPEN_READ_ONLY_AFTER = 10 * SECOND;
/** A statement takes only so many values. */
const MAX_BATCH = 500;

export interface LastingMemory extends Memory {
  /** Erases what has expired, now and then every hour. Creates nothing, and never rejects. */
  tidy(): Promise<void>;
  close(): Promise<void>;
}

/** Opens the database when it is first needed, and creates it only to write. After a fault, the next call tries anew. */
export function lastingMemory(database: MemoryDatabase, clock: Clock, log: Log): LastingMemory {
  let opening: Promise<OpenMemory> | undefined;
  let unlocking: Promise<MemoryRows> | undefined;
  let batch: { journeys: NewJourney[]; written: Promise<void> } | undefined;
  let sweeper: NodeJS.Timeout | undefined;
  let restsUntil = 0;
  let told = { reason: "", at: 0 };

  function open(): Promise<OpenMemory> {
    opening ??= database.open().then(
      async (opened) => {
        if (opened.isReadOnly) setTimeout(letGo, REOPEN_READ_ONLY_AFTER).unref();
        await sweep(opened);
        return opened;
      },
      (error) => {
        opening = undefined;
        throw error;
      },
    );
    return opening;
  }

  function rows(): Promise<MemoryRows> {
    unlocking ??= open().then(({ db }) => unlock(db, database));
    return unlocking;
  }

  /** Asking a server each time would cost more than making the tables at once. */
  async function isThere(): Promise<boolean> {
    if (!opening && !database.isShared && !(await database.exists())) return false;
    return open().then(
      () => true,
      // One that cannot be made holds nothing.
      async (error) => (await database.exists()) && Promise.reject(error),
    );
  }

  async function sweep({ db, settle }: OpenMemory): Promise<void> {
    sweeper ??= setInterval(tidy, HOUR).unref();
    // What has expired is never read, so it can wait for the next time.
    await eraseExpired(db, clock())
      .then((erased) => erased && settle())
      .catch(() => {});
  }

  async function tidy(): Promise<void> {
    await attempt(async () => {
      if (opening) await sweep(await opening);
      else if (await database.exists()) await open();
    }).catch(() => {});
  }

  async function letGo(): Promise<void> {
    const last = opening;
    opening = unlocking = undefined;
    await last?.then(({ db }) => db.destroy()).catch(() => {});
  }

  async function attempt<T>(work: () => Promise<T>): Promise<T> {
    if (performance.now() < restsUntil) throw silent();
    try {
      return await (database.isShared ? inTime(work()) : work());
    } catch (error) {
      // The key may have been changed, or put back.
      unlocking = undefined;
      const fault = asStoreAway(error);
      if (told.reason !== fault.message || performance.now() - told.at > HOUR) {
        told = { reason: fault.message, at: performance.now() };
        log.error({ reason: fault.message }, "saved contexts and journeys are out of reach: see `perron doctor`");
      }
      throw fault;
    }
  }

  async function inTime<T>(work: Promise<T>): Promise<T> {
    const waiting = new AbortController();
    const overdue = sleep(PATIENCE, undefined, { signal: waiting.signal }).then(() => {
      restsUntil = performance.now() + REST;
      throw silent();
    });
    return Promise.race([work, overdue]).finally(() => waiting.abort());
  }

  async function change(work: (rows: MemoryRows) => Promise<void>): Promise<void> {
    await work(await rows());
    await (await open()).settle();
  }

  return {
    isShared: database.isShared,
    context: (person) =>
      attempt(async () => {
        if (!(await isThere())) return undefined;
        const { db } = await open();
        try {
          return await (await rows()).context(person, clock());
        } catch (error) {
          // Without the key, it can still be seen that nobody has a context.
          if (await hasContexts(db)) throw error;
          unlocking = undefined;
          return undefined;
        }
      }),
    amendContext: (person, fields) =>
      attempt(async () => {
        const onlyErases = Object.values(fields).every((value) => value === null);
        if (!onlyErases || (await isThere())) await change((rows) => rows.amendContext(person, fields, clock()));
      }),
    journey: <T>(person: string, key: string) =>
      attempt(async () =>
        (await isThere()) ? ((await (await rows()).journey(person, key, clock())) as T) : undefined,
      ),

    /** The journeys of one turn of the event loop, such as those of a plan, are written together. */
    keepJourney(person, key, value, until) {
      if (!batch || batch.journeys.length === MAX_BATCH) {
        const journeys: NewJourney[] = [];
        const written = nextTurn().then(() => {
          if (batch?.journeys === journeys) batch = undefined;
          return attempt(async () => (await rows()).keepJourneys(journeys, clock()));
        });
        batch = { journeys, written };
      }
      batch.journeys.push({ person, key, value, until });
      return batch.written;
    },
    forget: (person) =>
      attempt(async () => {
        if (await isThere()) await change((rows) => rows.forget(person));
      }),
    tidy,
    close() {
      clearInterval(sweeper);
      return letGo();
    },
  };
}

export async function unlock(db: OpenMemory["db"], database: MemoryDatabase): Promise<MemoryRows> {
  return unlockMemory(db, await database.key()).catch((error) => Promise.reject(underAnotherKey(error)));
}

/** The vault's own refusal speaks of orders. */
export const underAnotherKey = (error: unknown): StoreAway =>
  error instanceof PerronError && !error.retryable
    ? new StoreAway("It does not open with this key. Set PERRON_DATA_KEY to its own, or restore its data.key.")
    : asStoreAway(error);

const silent = () => new StoreAway("Its database does not answer.");

/** A driver's message may quote a statement or a path. */
export const asStoreAway = (error: unknown): StoreAway =>
  error instanceof StoreAway
    ? error
    : new StoreAway("It cannot be read or written. Its database may be down, full, read-only or damaged.");

/** Takes each person's context over from an `earlier` memory when it is first asked for, and still finds their journeys. */
export function succeeding(earlier: LastingMemory, memory: LastingMemory): LastingMemory {
  return {
    ...memory,
    async context<Fields extends object>(person: string) {
      const kept = await memory.context<Fields>(person);
      const left = kept ? undefined : await earlier.context<Fields>(person);
      if (!left) return kept;
      await memory.amendContext(person, left);
      const erased = Object.fromEntries(Object.keys(left).map((name) => [name, null]));
      await earlier.amendContext(person, erased).catch(unlessAway);
      return left;
    },
    journey: async <T>(person: string, key: string) =>
      (await memory.journey<T>(person, key)) ?? earlier.journey<T>(person, key),
    forget: async (person) => void (await Promise.all([memory.forget(person), earlier.forget(person)])),
    tidy: async () => void (await Promise.all([memory.tidy(), earlier.tidy()])),
    close: async () => void (await Promise.all([memory.close(), earlier.close()])),
  };
}
