import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Kysely } from "kysely";
import { DAY, HOUR, type Instant } from "../../model/time.ts";
import { StoreAway } from "../../ports/cache.ts";
import type { MemoryTables } from "./memory-tables.ts";
import type { OrderTables } from "./order-tables.ts";
import { changeKey, openVault, type Vault } from "./vault.ts";

export const CONTEXT_LASTS = 365 * DAY;
/** For each person. That is some hundreds of plans, and a few megabytes. */
export const MAX_JOURNEYS = 2000;
const PAGE = 200;

type Db = Kysely<MemoryTables>;
type Table = "contexts" | "journeys";

export interface NewJourney {
  person: string;
  key: string;
  value: unknown;
  until: Instant;
}

export interface MemoryCensus {
  contexts: number;
  journeys: number;
  /** Contexts that cannot be read. */
  damaged: number;
}

/** The vault uses only `keys`, which is the same here as beside the orders. */
const forVault = (db: Db) => db as unknown as Kysely<OrderTables>;

export type MemoryRows = Awaited<ReturnType<typeof unlockMemory>>;

/** The rows of the memory, in either database. */
export async function unlockMemory(db: Db, dataKey: string) {
  const vault = await openVault(forVault(db), dataKey);
  const idOf = (...names: string[]) => vault.idOf("memory", JSON.stringify(names));

  function rowOf(table: Table, person: string, name: string, value: unknown) {
    const row = { id: idOf(person, name), person: idOf(person) };
    return { ...row, value: vault.seal(pack(value), placeOf(table, row)) };
  }

  function opened(table: Table, row: MemoryTables[Table]) {
    const text = vault.open(row.value, placeOf(table, row));
    if (text === undefined) throw new StoreAway("A part of it is damaged, or its key was changed.");
    return unpack(text);
  }

  const fieldsOf = (person: string) => db.selectFrom("contexts").selectAll().where("person", "=", idOf(person));

  return {
    async context(person: string, now: Instant): Promise<object | undefined> {
      const rows = await fieldsOf(person)
        .where("used", ">", now - CONTEXT_LASTS)
        .execute();
      if (rows.length === 0) return undefined;
      const fields = Object.fromEntries(rows.map((row) => opened("contexts", row)));
      if (rows.some(({ used }) => used < now - HOUR)) {
        const all = db.updateTable("contexts").where("person", "=", idOf(person));
        // A full or read-only disk must not hide what it holds.
        await all
          .set({ used: now })
          .where("used", ">", now - CONTEXT_LASTS)
          .execute()
          .catch(() => {});
      }
      return fields;
    },

    amendContext: (person: string, fields: object, now: Instant) =>
      db.transaction().execute(async (transaction) => {
        // In one order, or two writers could deadlock.
        for (const [name, value] of Object.entries(fields).sort(([a], [b]) => a.localeCompare(b))) {
          if (value === null) await transaction.deleteFrom("contexts").where("id", "=", idOf(person, name)).execute();
          if (value === null || value === undefined) continue;
          const row = { ...rowOf("contexts", person, name, [name, value]), used: now };
          const insert = transaction.insertInto("contexts").values(row);
          await insert.onConflict((conflict) => conflict.column("id").doUpdateSet(row)).execute();
        }
      }),

    async journey(person: string, key: string, now: Instant): Promise<unknown> {
      const byId = db.selectFrom("journeys").selectAll().where("id", "=", idOf(person, key));
      const row = await byId.where("expires", ">", now).executeTakeFirst();
      return row && opened("journeys", row);
    },

    async keepJourneys(journeys: NewJourney[], now: Instant): Promise<void> {
      const rows = journeys.map(({ person, key, value, until }) => ({
        ...rowOf("journeys", person, key, value),
        made: now,
        expires: until,
      }));
      await db.insertInto("journeys").values(rows).execute();
      for (const person of new Set(rows.map((row) => row.person))) {
        const own = db.selectFrom("journeys").select("made").where("person", "=", person);
        const lastToStay = own
          .orderBy("made", "desc")
          .limit(1)
          .offset(MAX_JOURNEYS - 1);
        await db.deleteFrom("journeys").where("person", "=", person).where("made", "<", lastToStay).execute();
      }
    },

    forget: (person: string) =>
      db.transaction().execute(async (transaction) => {
        await transaction.deleteFrom("contexts").where("person", "=", idOf(person)).execute();
        await transaction.deleteFrom("journeys").where("person", "=", idOf(person)).execute();
      }),

    async census(): Promise<MemoryCensus> {
      const [people, damaged] = [new Set<string>(), new Set<string>()];
      for await (const rows of pagesOf(db, "contexts")) {
        for (const row of rows) {
          people.add(row.person);
          if (vault.open(row.value, placeOf("contexts", row)) === undefined) damaged.add(row.person);
        }
      }
      const { count } = await db.selectFrom("journeys").select(db.fn.countAll().as("count")).executeTakeFirstOrThrow();
      return { contexts: people.size, journeys: Number(count), damaged: damaged.size };
    },
  };
}

/** These two need no key. */
export const hasContexts = async (db: Db): Promise<boolean> =>
  (await db.selectFrom("contexts").select("id").limit(1).execute()).length > 0;

/** Gives how many rows it erased. */
export async function eraseExpired(db: Db, now: Instant): Promise<number> {
  const contexts = await db
    .deleteFrom("contexts")
    .where("used", "<=", now - CONTEXT_LASTS)
    .executeTakeFirst();
  const journeys = await db.deleteFrom("journeys").where("expires", "<=", now).executeTakeFirst();
  return Number(contexts.numDeletedRows + journeys.numDeletedRows);
}

/** As for the orders: wherever it is cut short, one of the two keys opens all, and running it again finishes it. */
export async function rotateMemoryKey(db: Db, from: string, to: string): Promise<void> {
  await changeKey(forVault(db), from, to);
  const vault = await openVault(forVault(db), to);
  for (const table of ["contexts", "journeys"] as const) {
    for await (const rows of pagesOf(db, table)) {
      await db.transaction().execute(async (transaction) => {
        for (const row of rows) await reseal(transaction, table, row, vault);
      });
    }
  }
}

async function reseal(db: Db, table: Table, row: MemoryTables[Table], vault: Vault): Promise<void> {
  const text = vault.open(row.value, placeOf(table, row));
  if (text === undefined) return;
  // A server may have written a later value since.
  const unchanged = db.updateTable(table).where("id", "=", row.id).where("value", "=", row.value);
  await unchanged.set({ value: vault.seal(text, placeOf(table, row)) }).execute();
}

async function* pagesOf(db: Db, table: Table): AsyncGenerator<MemoryTables[Table][]> {
  const byId = db.selectFrom(table).selectAll().orderBy("id").limit(PAGE);
  for (let last: string | undefined = ""; last !== undefined; ) {
    const rows = (await byId.where("id", ">", last).execute()) as MemoryTables[Table][];
    yield rows;
    last = rows.at(-1)?.id;
  }
}

const placeOf = (table: Table, { id, person }: { id: string; person: string }) => `${table} ${id} ${person}`;

/** What repeats lies close together, and larger tables take as long to set up as a journey takes to deflate. */
const QUICKLY = { level: 1, memLevel: 4, windowBits: 12 };

/** A journey names each of its stops several times over, and shrinks to a fraction. The vault takes text. */
const pack = (value: unknown): string => deflateRawSync(JSON.stringify(value), QUICKLY).toString("base64");
const unpack = (text: string) => JSON.parse(inflateRawSync(Buffer.from(text, "base64")).toString());
