import type { Kysely } from "kysely";
import type { DataKeys } from "./data-key.ts";
import { type OrderTables, PLACES } from "./order-tables.ts";
import { changeKey, openVault, type Vault } from "./vault.ts";

const PAGE = 50;

export interface KeyChange {
  from: DataKeys;
  to: string;
}

export interface Rotation {
  /** False if the new key was the database's already, as after a rotation that was cut short. */
  isNew: boolean;
  orders: number;
  /** Orders that could not be read, and were left as they are. */
  damaged: number;
}

/**
 * Changes the data key in one transaction, and then seals everything anew with a secret that the old key never opened.
 * Wherever it is cut short, one of the two keys opens all orders, and running it again finishes the work.
 */
export async function rotateKey(db: Kysely<OrderTables>, keys: KeyChange): Promise<Rotation> {
  const isNew = await changeKey(db, keys.from, keys.to);
  const vault = await openVault(db, keys.to);
  const rotation = { isNew, orders: 0, damaged: 0 };

  await eachRow(db, "orders", async (transaction, { id, version, reference, document }) => {
    const row = transaction.updateTable("orders").where("id", "=", id);
    const newReference = resealed(vault, reference, PLACES.reference(id));
    const newDocument = resealed(vault, document, PLACES.document(id, version));
    if (newReference) await row.set({ reference: newReference }).execute();
    // A server may have written a later version since.
    if (newDocument) await row.set({ document: newDocument }).where("version", "=", version).execute();
    rotation[newReference && newDocument ? "orders" : "damaged"]++;
  });
  await eachRow(db, "claims", async (transaction, { id, holder, reference }) => {
    const row = transaction.updateTable("claims").where("id", "=", id).where("holder", "=", holder);
    const newReference = resealed(vault, reference, PLACES.claim(id));
    if (newReference) await row.set({ reference: newReference }).execute();
  });
  return rotation;
}

function resealed(vault: Vault, sealed: Uint8Array, place: string): Uint8Array | undefined {
  const text = vault.open(sealed, place);
  return text === undefined ? undefined : vault.seal(text, place);
}

/** A transaction to a page, so that a running server never waits long. */
async function eachRow<Table extends "orders" | "claims">(
  db: Kysely<OrderTables>,
  table: Table,
  rewrite: (transaction: Kysely<OrderTables>, row: OrderTables[Table]) => Promise<void>,
): Promise<void> {
  const byId = db.selectFrom<"orders" | "claims">(table).selectAll().orderBy("id").limit(PAGE);
  for (let last: string | undefined = ""; last !== undefined; ) {
    const rows = (await byId.where("id", ">", last).execute()) as OrderTables[Table][];
    await db.transaction().execute(async (transaction) => {
      for (const row of rows) await rewrite(transaction, row);
    });
    last = rows.at(-1)?.id;
  }
}
