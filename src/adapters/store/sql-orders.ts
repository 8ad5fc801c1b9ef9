import { type Kysely, sql } from "kysely";
import type { Order } from "../../model/order.ts";
import type { Instant } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { Filing, Orders } from "../../ports/booking/orders.ts";
import { fromNewerRelease } from "./migrate.ts";
import { type Census, type OrderTables, PLACES, takeCensus, UNKNOWN } from "./order-tables.ts";
import { openVault, type Vault } from "./vault.ts";

/** Of the JSON document. A release that changes the meaning of a field raises it, and converts on reading. */
const FORMAT = 2;
/** A document holds its tickets, so a list reads few at a time. */
const PAGE = 50;

type Row = OrderTables["orders"];

export interface OrderStore extends Orders {
  /** Cheap however many orders there are. An order is overdue if it was to be woken by `dueBy`. */
  census(dueBy: Instant): Promise<Census>;
  /** Files the orders that an earlier release stored without a status. */
  fileStatuses(statusOf: (order: Order) => string): Promise<void>;
  close(): Promise<void>;
}

/** Takes the database over, and closes it if the key is not its own. */
export async function unlockOrders(db: Kysely<OrderTables>, key: string): Promise<OrderStore> {
  const vault = await openVault(db, key).catch(async (error) => {
    await db.destroy();
    throw error;
  });
  return sqlOrders(db, vault);
}

/** In SQL that SQLite and PostgreSQL share. Each write is one statement, and so needs no transaction. */
function sqlOrders(db: Kysely<OrderTables>, vault: Vault): OrderStore {
  const idOf = (reference: string) => vault.idOf("order", reference);

  const columnsOf = (order: Order, version: number, { wake, flagged, status }: Filing) => ({
    version,
    status,
    wake: wake ?? null,
    flagged: flagged ? (1 as const) : (0 as const),
    document: vault.seal(JSON.stringify({ format: FORMAT, order }), PLACES.document(idOf(order.reference), version)),
  });

  const referenceIn = ({ id, reference }: Pick<Row, "id" | "reference">) => vault.open(reference, PLACES.reference(id));

  function orderIn(row: Row): Order | undefined {
    const text = vault.open(row.document, PLACES.document(row.id, row.version));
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

  function pageAfter(last: Row | undefined, flaggedOnly: boolean): Promise<Row[]> {
    let query = db.selectFrom("orders").selectAll().orderBy("created", "desc").orderBy("id", "desc").limit(PAGE);
    if (flaggedOnly) query = query.where("flagged", "=", 1);
    if (last) query = query.where((is) => is(is.refTuple("created", "id"), "<", is.tuple(last.created, last.id)));
    return query.execute();
  }

  return {
    async insert(order, filing) {
      await vault.requireCurrent();
      const id = idOf(order.reference);
      const reference = vault.seal(order.reference, PLACES.reference(id));
      await db
        .insertInto("orders")
        .values({ id, created: order.created, reference, ...columnsOf(order, 1, filing) })
        .execute();
    },

    async get(reference) {
      const row = await db.selectFrom("orders").selectAll().where("id", "=", idOf(reference)).executeTakeFirst();
      return row && { order: orderIn(row) ?? (await unreadable(1)), version: row.version };
    },

    async replace(order, version, filing) {
      const { numUpdatedRows } = await db
        .updateTable("orders")
        .set(columnsOf(order, version + 1, filing))
        .where("id", "=", idOf(order.reference))
        .where("version", "=", version)
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0n;
    },

    async waking(now, limit) {
      await vault.requireCurrent();
      const due = db.selectFrom("orders").select(["id", "reference"]).where("wake", "<=", now);
      // A damaged row must not hold up the others. `list` tells of it.
      return (await due.orderBy("wake").limit(limit).execute()).flatMap((row) => referenceIn(row) ?? []);
    },

    async *list({ flaggedOnly }) {
      let damaged = 0;
      let rows = await pageAfter(undefined, flaggedOnly);
      while (rows.length > 0) {
        for (const row of rows) {
          const order = orderIn(row);
          if (order) yield order;
          else damaged++;
        }
        rows = await pageAfter(rows.at(-1), flaggedOnly);
      }
      if (damaged > 0) await unreadable(damaged);
    },

    holder,

    async claim(claim, reference, replacing) {
      const id = vault.idOf("claim", claim);
      const held = { holder: idOf(reference), reference: vault.seal(reference, PLACES.claim(id)) };
      await db
        .insertInto("claims")
        .values({ id, ...held })
        .onConflict((conflict) =>
          replacing === undefined
            ? conflict.column("id").doNothing()
            : conflict.column("id").doUpdateSet(held).where("claims.holder", "=", idOf(replacing)),
        )
        .execute();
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
