import type { Kysely } from "kysely";
import type { Order } from "../core/booking/order.ts";
import type { Filing, Orders } from "../core/booking/orders.ts";
import { PerronError } from "../core/errors.ts";
import { fromNewerRelease } from "./migrate.ts";
import type { OrderTables } from "./order-tables.ts";
import { openVault, type Vault } from "./vault.ts";

/** Of the JSON document. A release that changes the meaning of a field raises it, and converts on reading. */
const FORMAT = 1;
/** A document holds its tickets, so a list reads few at a time. */
const PAGE = 50;

type Row = OrderTables["orders"];

export interface OrderStore extends Orders {
  close(): Promise<void>;
}

/** Takes the database over, and closes it if the key is not its own. */
export async function unlockOrders(db: Kysely<OrderTables>, key: string): Promise<OrderStore> {
  const vault = await openVault(db, key).catch(async (error) => {
    await db.destroy();
    throw error;
  });
  return { ...sqlOrders(db, vault), close: () => db.destroy() };
}

/** In SQL that SQLite and PostgreSQL share. Each write is one statement, and so needs no transaction. */
function sqlOrders(db: Kysely<OrderTables>, vault: Vault): Orders {
  const idOf = (reference: string) => vault.idOf("order", reference);

  const columnsOf = (order: Order, version: number, { wake, flagged }: Filing) => ({
    version,
    wake: wake ?? null,
    flagged: flagged ? (1 as const) : (0 as const),
    document: vault.seal(JSON.stringify({ format: FORMAT, order }), `document ${idOf(order.reference)} ${version}`),
  });

  const referenceIn = ({ id, reference }: Pick<Row, "id" | "reference">) => vault.open(reference, `reference ${id}`);

  function orderIn(row: Row): Order | undefined {
    const text = vault.open(row.document, `document ${row.id} ${row.version}`);
    if (text === undefined || referenceIn(row) === undefined) return undefined;
    const { format, order } = JSON.parse(text) as { format: number; order: Order };
    if (format > FORMAT) throw fromNewerRelease();
    return order;
  }

  async function holder(claim: string): Promise<string | undefined> {
    const id = vault.idOf("claim", claim);
    const row = await db.selectFrom("claims").select("reference").where("id", "=", id).executeTakeFirst();
    return row && intact(vault.open(row.reference, `claim ${id}`));
  }

  function pageAfter(last: Row | undefined, flaggedOnly: boolean): Promise<Row[]> {
    let query = db.selectFrom("orders").selectAll().orderBy("created", "desc").orderBy("id", "desc").limit(PAGE);
    if (flaggedOnly) query = query.where("flagged", "=", 1);
    if (last) query = query.where((is) => is(is.refTuple("created", "id"), "<", is.tuple(last.created, last.id)));
    return query.execute();
  }

  return {
    async insert(order, filing) {
      const id = idOf(order.reference);
      const reference = vault.seal(order.reference, `reference ${id}`);
      await db
        .insertInto("orders")
        .values({ id, created: order.created, reference, ...columnsOf(order, 1, filing) })
        .execute();
    },

    async get(reference) {
      const row = await db.selectFrom("orders").selectAll().where("id", "=", idOf(reference)).executeTakeFirst();
      return row && { order: intact(orderIn(row)), version: row.version };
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
      if (damaged > 0) throw damage(damaged);
    },

    holder,

    async claim(claim, reference, replacing) {
      const id = vault.idOf("claim", claim);
      const held = { holder: idOf(reference), reference: vault.seal(reference, `claim ${id}`) };
      await db
        .insertInto("claims")
        .values({ id, ...held })
        .onConflict((conflict) =>
          replacing === undefined
            ? conflict.column("id").doNothing()
            : conflict.column("id").doUpdateSet(held).where("claims.holder", "=", idOf(replacing)),
        )
        .execute();
      return intact(await holder(claim));
    },
  };
}

function intact<T>(value: T | undefined): T {
  if (value === undefined) throw damage(1);
  return value;
}

const damage = (count: number) =>
  new PerronError(
    "INTERNAL_ERROR",
    `${count === 1 ? "A stored order is" : `${count} stored orders are`} damaged and cannot be read. The operator has to restore the database from a backup.`,
  );
