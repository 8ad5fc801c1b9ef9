import { type Migration, sql } from "kysely";
import type { Instant } from "../../model/time.ts";

/** `person` and `id` are keyed hashes, and a `value` is deflated JSON, sealed for its row (see `vault.ts`). */
export interface MemoryTables {
  keys: { id: number; secret: Uint8Array };
  /** A row for each field, so that writers need no lock. Its value is the field's name and content. */
  contexts: { id: string; person: string; value: Uint8Array; used: Instant };
  journeys: { id: string; person: string; value: Uint8Array; made: Instant; expires: Instant };
}

export const MEMORY_MIGRATIONS: Record<string, Migration> = {
  "001_memory": {
    async up(db) {
      const row = "id text primary key not null, person text not null, value bytea not null";
      for (const statement of [
        "create table keys (id integer primary key, secret bytea not null)",
        `create table contexts (${row}, used double precision not null)`,
        "create index contexts_by_person on contexts (person)",
        "create index contexts_by_use on contexts (used)",
        `create table journeys (${row}, made double precision not null, expires double precision not null)`,
        "create index journeys_by_person on journeys (person, made)",
        "create index journeys_by_expiry on journeys (expires)",
      ]) {
        await sql.raw(statement).execute(db);
      }
    },
  },
};
