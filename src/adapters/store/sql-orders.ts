import { randomBytes } from "node:crypto";
import { type Kysely, sql } from "kysely";
import { PerronError } from "../../model/errors.ts";
import type { Order } from "../../model/order.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { Bid, Filing, Orders } from "../../ports/booking/orders.ts";
import type { DataKeys } from "./data-key.ts";
import { isCorruption } from "./disk.ts";
import { fromNewerRelease } from "./migrate.ts";
import { type Census, type OrderTables, PLACES, takeCensus, UNKNOWN } from "./order-tables.ts";
import { openVault, type Vault } from "./vault.ts";

/** Of the JSON document. A release that changes the meaning of a field raises it, and converts on reading. */
const FORMAT = 2;
/** A document holds its tickets, so a list reads few at a time. */
const PAGE = 50;
/** How long an order that proved damaged is passed over unread. */
const READ_AGAIN_AFTER = MINUTE;
/** A claim that nobody holds, about as large as an order with its tickets. */
const PROBE = { id: "probe", bytes: 64 * 1024 };

type Row = OrderTables["orders"];

/** Rolls back the transaction of an order that does not get one of its claims. */
class Outbid extends Error {}

export interface OrderStore extends Orders {
  /** The data key that opened it. */
  dataKey: string;
  /** Tells it from every other store but its own backups. Undefined while it holds no order. */
  identity(): Promise<string | undefined>;
  /** Fails if a new order could not be stored now. Cheap, unless the last write failed. */
  requireWritable(): Promise<void>;
  /** Cheap however many orders there are. An order is overdue if it was to be woken by `dueBy`. */
  census(dueBy: Instant): Promise<Census>;
  /** Files the orders that an earlier release stored without a status. */
  fileStatuses(statusOf: (order: Order) => string): Promise<void>;
  close(): Promise<void>;
}

/** Takes the database over, and closes it if the key is not its own. */
export async function unlockOrders(db: Kysely<OrderTables>, key: DataKeys): Promise<OrderStore> {
  const vault = await openVault(db, key).catch(async (error) => {
    await db.destroy();
    throw error;
  });
  return sqlOrders(db, vault);
}

/** In SQL that SQLite and PostgreSQL share. Each write but a new order's is one statement, and so needs no transaction. */
function sqlOrders(db: Kysely<OrderTables>, vault: Vault): OrderStore {
  const idOf = (reference: string) => vault.idOf("order", reference);

  const damaged = { ids: new Set<string>(), since: 0 };
  let isRefusingWrites = false;

  function written<T>(write: Promise<T>): Promise<T> {
    return write.catch((error) => {
      isRefusingWrites ||= error instanceof PerronError;
      throw error;
    });
  }

  const columnsOf = (order: Order, version: number, { wake, flagged, status }: Filing) => ({
    version,
    status,
    wake: wake ?? null,
    flagged: flagged ? (1 as const) : (0 as const),
    document: vault.seal(JSON.stringify({ format: FORMAT, order }), PLACES.document(idOf(order.reference), version)),
  });

  const referenceIn = ({ id, reference }: Pick<Row, "id" | "reference">) => vault.open(reference, PLACES.reference(id));
  const documentIn = ({ id, version, document }: Row) => vault.open(document, PLACES.document(id, version));

  function orderIn(row: Row): Order | undefined {
    const text = documentIn(row);
    if (text === undefined || referenceIn(row) === undefined) return undefined;
    const { format, order } = JSON.parse(text) as { format: number; order: Order };
    if (format > FORMAT) throw fromNewerRelease();
    // Format 2 only adds direct orders, so format 1 needs no converting.
    return order;
  }

  /** What was sealed after a change of key is not damaged, though it looks so to us. */
  async function unreadable(count: number): Promise<never> {
    await vault.requireCurrent();
    throw damage(count);
  }

  async function holder(claim: string): Promise<string | undefined> {
    const id = vault.idOf("claim", claim);
    const row = await db.selectFrom("claims").select("reference").where("id", "=", id).executeTakeFirst();
    return row && (vault.open(row.reference, PLACES.claim(id)) ?? unreadable(1));
  }

  async function take(on: Kysely<OrderTables>, { claim, replacing }: Bid, reference: string): Promise<boolean> {
    const id = vault.idOf("claim", claim);
    const held = { holder: idOf(reference), reference: vault.seal(reference, PLACES.claim(id)) };
    const { numInsertedOrUpdatedRows } = await on
      .insertInto("claims")
      .values({ id, ...held })
      .onConflict((conflict) =>
        replacing === undefined
          ? conflict.column("id").doNothing()
          : conflict.column("id").doUpdateSet(held).where("claims.holder", "=", idOf(replacing)),
      )
      .executeTakeFirstOrThrow();
    return Boolean(numInsertedOrUpdatedRows);
  }

  /** Those that can be read. A page of the file that is broken costs only the rows on it. */
  async function rowsOf(ids: string[]): Promise<Row[]> {
    if (ids.length === 0) return [];
    try {
      const rows = await db.selectFrom("orders").selectAll().where("id", "in", ids).execute();
      return ids.flatMap((id) => rows.find((row) => row.id === id) ?? []);
    } catch (error) {
      if (!isCorruption(error)) throw error;
      return ids.length === 1 ? [] : (await Promise.all(ids.map((id) => rowsOf([id])))).flat();
    }
  }

  function pageAfter(last: Pick<Row, "id" | "created"> | undefined, flaggedOnly: boolean) {
    let query = db.selectFrom("orders").select(["id", "created"]).orderBy("created", "desc").orderBy("id", "desc");
    if (flaggedOnly) query = query.where("flagged", "=", 1);
    if (last) query = query.where((is) => is(is.refTuple("created", "id"), "<", is.tuple(last.created, last.id)));
    return query.limit(PAGE).execute();
  }

  /** Damaged orders stay due for good, and so would fill the head of the queue. */
  async function soundAndDue(now: Instant, limit: number): Promise<string[]> {
    const due = db.selectFrom("orders").select("id").where("wake", "<=", now).orderBy("wake");
    const found = new Map<string, string>();
    for (;;) {
      const queue = await due.limit(limit + damaged.ids.size).execute();
      const unread = queue.map(({ id }) => id).filter((id) => !damaged.ids.has(id) && !found.has(id));
      const ids = unread.slice(0, limit - found.size);
      for (const row of await rowsOf(ids)) {
        const reference = documentIn(row) && referenceIn(row);
        if (reference) found.set(row.id, reference);
      }
      const broken = ids.filter((id) => !found.has(id));
      if (broken.length === 0) return [...found.values()];
      for (const id of broken) damaged.ids.add(id);
    }
  }

  return {
    dataKey: vault.dataKey,

    async identity() {
      await vault.requireCurrent();
      return (await db.selectFrom("orders").select("id").limit(1).executeTakeFirst()) && vault.identity;
    },

    async requireWritable() {
      if (!isRefusingWrites) return;
      const probe = { id: PROBE.id, holder: PROBE.id, reference: randomBytes(PROBE.bytes) };
      await db
        .insertInto("claims")
        .values(probe)
        .onConflict((conflict) => conflict.column("id").doUpdateSet(probe))
        .execute();
      await db.deleteFrom("claims").where("id", "=", PROBE.id).execute();
      isRefusingWrites = false;
    },

    async insert(order, filing, bids = []) {
      await vault.requireCurrent();
      const id = idOf(order.reference);
      const reference = vault.seal(order.reference, PLACES.reference(id));
      const row = { id, created: order.created, reference, ...columnsOf(order, 1, filing) };
      const write = db.transaction().execute(async (transaction) => {
        for (const bid of bids) if (!(await take(transaction, bid, order.reference))) throw new Outbid();
        // Last, since it locks the count of its status, which other orders then wait for.
        await transaction.insertInto("orders").values(row).execute();
        return true;
      });
      return written(write).catch((error) => (error instanceof Outbid ? false : Promise.reject(error)));
    },

    async get(reference) {
      const row = await db.selectFrom("orders").selectAll().where("id", "=", idOf(reference)).executeTakeFirst();
      return row && { order: orderIn(row) ?? (await unreadable(1)), version: row.version };
    },

    async replace(order, version, filing) {
      const update = db
        .updateTable("orders")
        .set(columnsOf(order, version + 1, filing))
        .where("id", "=", idOf(order.reference))
        .where("version", "=", version);
      return (await written(update.executeTakeFirstOrThrow())).numUpdatedRows > 0n;
    },

    async waking(now, limit) {
      await vault.requireCurrent();
      if (Math.abs(now - damaged.since) >= READ_AGAIN_AFTER) Object.assign(damaged, { ids: new Set(), since: now });
      return soundAndDue(now, limit);
    },

    async *list({ flaggedOnly, onDamaged }) {
      let count = 0;
      let page = await pageAfter(undefined, flaggedOnly);
      while (page.length > 0) {
        const sound = (await rowsOf(page.map(({ id }) => id))).flatMap((row) => orderIn(row) ?? []);
        count += page.length - sound.length;
        yield* sound;
        page = await pageAfter(page.at(-1), flaggedOnly);
      }
      if (count === 0) return;
      if (!onDamaged) return unreadable(count);
      await vault.requireCurrent();
      onDamaged(count);
    },

    holder,

    async claim(claim, reference, replacing) {
      await written(take(db, { claim, replacing }, reference));
      return (await holder(claim)) ?? unreadable(1);
    },

    async census(dueBy) {
      await vault.requireCurrent();
      return takeCensus(db, dueBy);
    },

    async fileStatuses(statusOf) {
      const unknown = db.selectFrom("orders").selectAll().where("status", "=", sql.lit(UNKNOWN)).orderBy("id");
      for (let last: string | undefined = ""; last !== undefined; ) {
        const rows: Row[] = await unknown.where("id", ">", last).limit(PAGE).execute();
        for (const row of rows) {
          const order = orderIn(row);
          const unchanged = db.updateTable("orders").where("id", "=", row.id).where("version", "=", row.version);
          if (order) await unchanged.set({ status: statusOf(order) }).execute();
        }
        last = rows.at(-1)?.id;
      }
    },

    close: () => db.destroy(),
  };
}

const damage = (count: number) =>
  new WordedError(
    "INTERNAL_ERROR",
    `${count === 1 ? "A stored order is" : `${count} stored orders are`} damaged and cannot be read. The operator has to restore the database from a backup.`,
  );
