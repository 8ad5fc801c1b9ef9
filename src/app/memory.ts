import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { nearestExisting } from "../adapters/store/disk.ts";
import {
  asStoreAway,
  type LastingMemory,
  lastingMemory,
  succeeding,
  underAnotherKey,
  unlock,
} from "../adapters/store/lasting-memory.ts";
import type { MemoryDatabase } from "../adapters/store/memory-database.ts";
import { type MemoryCensus, rotateMemoryKey } from "../adapters/store/sql-memory.ts";
import { memoryInSqlite } from "../adapters/store/sqlite-memory.ts";
import type { Clock } from "../model/time.ts";
import { WordedError } from "../model/worded-error.ts";
import type { Log } from "../ports/log.ts";
import type { Settings } from "./settings.ts";

export const memoryFolder = ({ dataDir, demo }: Settings): string => join(dataDir, "memory", demo ? "demo" : "real");

/** The one in use, and then the data folder's, if that is left from before there was PostgreSQL. */
export async function memoryDatabases(settings: Settings): Promise<[MemoryDatabase, MemoryDatabase?]> {
  const { databaseUrl: url, demo } = settings;
  const { dataKey } = settings.booking;
  // The demo has a key of its own.
  const inFolder = memoryInSqlite(memoryFolder(settings), demo ? undefined : dataKey);
  if (!url || !dataKey) return [inFolder];
  const { memoryInPostgres } = await import("../adapters/store/postgres-memory.ts");
  const shared = memoryInPostgres({ url, schema: demo ? "perron_demo_memory" : "perron_memory" }, dataKey);
  return (await inFolder.exists()) ? [shared, inFolder] : [shared];
}

/** Undefined where there is none and none can be made. */
export async function openMemory(settings: Settings, clock: Clock, log: Log): Promise<LastingMemory | undefined> {
  const [database, earlier] = await memoryDatabases(settings);
  if (await cannotBeMade(database, settings)) {
    if (settings.remember)
      log.warn({}, "the data folder cannot be written to, so contexts and journey ids end with the process");
    return undefined;
  }
  const memory = lastingMemory(database, clock, log);
  return earlier ? succeeding(lastingMemory(earlier, clock, log), memory) : memory;
}

export const cannotBeMade = async (database: MemoryDatabase, settings: Settings): Promise<boolean> =>
  !database.isShared && !isWritable(memoryFolder(settings)) && !(await database.exists());

function isWritable(folder: string): boolean {
  try {
    accessSync(`${nearestExisting(folder)}/`, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Reads every context. Rejects with `StoreAway`. */
export async function inspectMemory(database: MemoryDatabase): Promise<MemoryCensus & { isReadOnly?: boolean }> {
  const { db, isReadOnly } = await database.open();
  try {
    return { ...(await (await unlock(db, database)).census()), isReadOnly };
  } catch (error) {
    throw asStoreAway(error);
  } finally {
    await db.destroy();
  }
}

/** Gives undefined if there is no memory, and otherwise the file that its key is in from now on, if any. */
export async function rotateMemory(settings: Settings, to: string): Promise<{ keyFile?: string } | undefined> {
  let rotated: { keyFile?: string } | undefined;
  for (const database of await memoryDatabases(settings)) {
    try {
      if (!(await database?.exists()) || !database) continue;
      const { db, settle } = await database.open();
      try {
        await rotateMemoryKey(db, await database.key(), to);
        await settle();
      } finally {
        await db.destroy();
      }
      const keyFile = await database.keyChanged(to);
      rotated ??= { keyFile };
    } catch (error) {
      const why = `${database?.name} was not rotated. ${underAnotherKey(error).message}`;
      throw new WordedError("SERVICE_UNAVAILABLE", `${why} Then run this again with the same two keys.`);
    }
  }
  return rotated;
}
