import { expect, test } from "vitest";
import { orderMigrations } from "../order-tables.ts";
import { rotateKey } from "../rotation.ts";
import { openVault } from "../vault.ts";
import { closedAfterTest } from "./folder.ts";
import { sampleOrder, UNFILED } from "./sample-order.ts";

const [OLD, NEW, OTHER] = ["o", "n", "x"].map((letter) => letter.repeat(32));
export const MIGRATIONS = orderMigrations([]);
export const closing = (db) => closedAfterTest({ db, close: () => db.destroy() }).db;

async function filled(orders, count) {
  const references = Array.from({ length: count }, (_, index) => `PN-${index}`);
  for (const reference of references) {
    await orders.insert(sampleOrder({ reference }), { ...UNFILED, wake: 1 });
    await orders.claim(`offer ${reference}`, reference);
  }
  return references;
}

async function expectWhole(orders, references) {
  for (const reference of references) {
    expect((await orders.get(reference)).order).toEqual(sampleOrder({ reference }));
    expect(await orders.holder(`offer ${reference}`)).toBe(reference);
  }
  expect((await orders.waking(1, 999)).toSorted()).toEqual(references.toSorted());
}

export function upkeepContract(newDatabase) {
  test("the counts follow orders that move in opposite ways at once", async () => {
    const orders = await (await newDatabase()).open(OLD);
    const statusOf = (step) => (step % 2 ? "processing" : "confirmed");
    await Promise.all(
      [0, 1, 2, 3, 4].map(async (index) => {
        const order = sampleOrder({ reference: `PN-${index}` });
        const filing = (step) => ({ wake: index, flagged: index === 4, status: statusOf(index + step) });
        await orders.insert(order, filing(0));
        for (let version = 1; version <= 20; version++) await orders.replace(order, version, filing(version));
        await orders.replace(order, 1, { ...UNFILED, status: "too late" });
      }),
    );
    expect(await orders.census(1)).toEqual({ byStatus: { confirmed: 3, processing: 2 }, flagged: 1, overdue: 2 });
  });

  test("a database from a newer release is refused", async () => {
    const { open, tables } = await newDatabase();
    await tables({ ...MIGRATIONS, "999_later": { up: async () => {} } });
    await expect(open(OLD)).rejects.toThrow(/newer release of Perron/);
  });

  test("after a rotation the new key opens everything, and the old key with an old backup nothing", async () => {
    const { open, rotate, tables } = await newDatabase();
    const running = await open(OLD);
    const references = await filled(running, 3);
    const db = await tables();
    const fromBackup = await openVault(db, OLD);
    expect(await rotate(OLD, NEW)).toEqual({ isNew: true, orders: 3, damaged: 0 });

    await expect(open(OLD)).rejects.toThrow(/encrypted with another key/);
    const uses = [
      () => running.get("PN-0"),
      () => running.holder("offer PN-0"),
      () => running.insert(sampleOrder(), UNFILED),
      () => running.waking(1, 9),
      () => running.census(1),
    ];
    for (const use of uses) await expect(use()).rejects.toThrow(/key of the orders was changed/);
    for (const { id, version, document } of await db.selectFrom("orders").selectAll().execute()) {
      expect(fromBackup.open(document, `document ${id} ${version}`)).toBeUndefined();
    }
    await expect(rotate(OLD, OTHER)).rejects.toThrow(/encrypted with another key/);
    await rotate(NEW, OTHER);
    await expectWhole(await open(OTHER), references);
  });

  test.each([
    ["while it changes the key", 3, OLD],
    ["among the orders", 120, NEW],
  ])("a rotation that is cut short %s loses nothing, and can be finished", async (_when, statements, key) => {
    const { open, rotate, tables } = await newDatabase();
    const references = await filled(await open(OLD), 60);
    let left = statements;
    const dying = (await tables()).withPlugin({
      transformQuery: ({ node }) => node,
      transformResult: async ({ result }) => (--left > 0 ? result : Promise.reject(new Error("cut short"))),
    });
    await expect(rotateKey(dying, { from: OLD, to: NEW })).rejects.toThrow("cut short");
    await expectWhole(await open(key), references);
    expect(await rotate(OLD, NEW)).toEqual({ isNew: key === OLD, orders: 60, damaged: 0 });
    await expectWhole(await open(NEW), references);
  });

  test("a rotation keeps what is written meanwhile", async () => {
    const { open, tables } = await newDatabase();
    await filled(await open(OLD), 1);
    const overtaken = (await tables()).withPlugin({
      transformQuery: ({ node }) => node,
      async transformResult({ result }) {
        if (result.rows[0]?.document)
          await (await open(NEW)).replace(sampleOrder({ reference: "PN-0", tries: 7 }), 1, UNFILED);
        return result;
      },
    });
    await rotateKey(overtaken, { from: OLD, to: NEW });
    expect((await (await open(NEW)).get("PN-0")).order.tries).toBe(7);
  });
}
