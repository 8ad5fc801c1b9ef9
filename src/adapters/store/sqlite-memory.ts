import { existsSync, statSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "kysely";
import { StoreAway } from "../../ports/cache.ts";
import { dataKey, keyFileIn, replaceKeyFile } from "./data-key.ts";
import type { MemoryDatabase, OpenMemory } from "./memory-database.ts";
import { MEMORY_MIGRATIONS, type MemoryTables } from "./memory-tables.ts";

const loadSqlite = () => import("./sqlite.ts");

/** `setting` is `PERRON_DATA_KEY`. A memory that was made before that was set stays under the key in its folder. */
export function memoryInSqlite(folder: string, setting: string | undefined): MemoryDatabase {
  const path = join(folder, "memory.sqlite");
  /** Tells a database that was emptied or deleted from one that was never made. */
  const made = join(folder, "memory.made");
  /** Tells one that a full disk left half made, and that holds nothing, from one that was restored from a backup. */
  const begun = join(folder, "memory.begun");
  const size = () => (existsSync(path) ? statSync(path).size : 0);
  const exists = () => (size() > 0 && !existsSync(begun)) || existsSync(made);

  const keyFile = () => (existsSync(keyFileIn(folder)) ? keyFileIn(folder) : undefined);
  const key = () => dataKey({ dataDir: folder, setting: keyFile() ? undefined : setting, databasePath: path });

  async function openToWrite(): Promise<OpenMemory> {
    const { emptyLog, openSqlite } = await loadSqlite();
    if (!existsSync(path)) {
      await key();
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(begun, "", { mode: 0o600 });
    }
    const db = await openSqlite<MemoryTables>(path, MEMORY_MIGRATIONS);
    try {
      // A plan does not wait for the disk. Only a power cut can then take the latest journeys, as a context is settled.
      await sql`pragma synchronous = normal`.execute(db);
      if (!existsSync(made)) await writeFile(made, "", { mode: 0o600 });
      await rm(begun, { force: true });
    } catch (error) {
      await db.destroy();
      throw error;
    }
    return { db, settle: () => emptyLog(db) };
  }

  async function openToRead(): Promise<OpenMemory> {
    const db = (await loadSqlite()).readSqlite<MemoryTables>(path);
    try {
      const { rows } = await sql<{ name: string }>`select name from kysely_migration`.execute(db);
      if (rows.every(({ name }) => name in MEMORY_MIGRATIONS)) return { db, isReadOnly: true, settle: async () => {} };
      throw new StoreAway("It was written by a newer release of Perron. Update Perron to use it.");
    } catch (error) {
      await db.destroy();
      throw error;
    }
  }

  return {
    name: path,
    isShared: false,
    exists: async () => exists(),
    async open() {
      // In this order, as another process may be making both.
      if (existsSync(made) && size() === 0) throw new StoreAway("Its file is missing or empty.");
      return openToWrite()
        .catch((error) => (exists() ? openToRead() : Promise.reject(error)))
        .catch((error) => {
          throw error instanceof StoreAway ? error : new StoreAway("Its file is damaged, or cannot be opened or made.");
        });
    },
    key: () =>
      key().catch(() => {
        throw new StoreAway("Its key is missing. Set PERRON_DATA_KEY to it, or restore its data.key.");
      }),
    keyFile,
    async keyChanged(to) {
      if (setting !== undefined) return void (await rm(keyFileIn(folder), { force: true }));
      await replaceKeyFile(folder, to);
      return keyFileIn(folder);
    },
  };
}
