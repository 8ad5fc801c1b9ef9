import { StoreAway } from "../../ports/cache.ts";
import type { MemoryDatabase } from "./memory-database.ts";
import { MEMORY_MIGRATIONS, type MemoryTables } from "./memory-tables.ts";
import { existsInPostgres, openPostgres, type PostgresPlace } from "./postgres.ts";

export function memoryInPostgres(place: PostgresPlace, key: string): MemoryDatabase {
  const { host, pathname } = new URL(place.url);
  return {
    name: `The schema ${place.schema} in PostgreSQL at ${host}${pathname}`,
    isShared: true,
    exists: () => existsInPostgres(place).catch(away),
    open: async () => ({
      db: await openPostgres<MemoryTables>(place, MEMORY_MIGRATIONS).catch(away),
      settle: async () => {},
    }),
    key: async () => key,
    keyChanged: async () => undefined,
  };
}

function away(): never {
  throw new StoreAway("Its database does not answer, refuses PERRON_DATABASE_URL, or was migrated by a newer release.");
}
