import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { orderMigrations, PLACES } from "./order-tables.ts";
import { unlockOrders } from "./sql-orders.ts";
import { openSqlite } from "./sqlite.ts";
import { openOrders } from "./sqlite-orders.ts";
import { closedAfterTest, testFolder } from "./testing/folder.ts";
import { sampleOrder, UNFILED } from "./testing/sample-order.ts";
import { openVault } from "./vault.ts";

const key = "a key that is used by tests alone";
const fixture = (name) => readFileSync(join(import.meta.dirname, "testing", name), "utf8");

async function withOrder(order = sampleOrder()) {
  const folder = testFolder();
  const path = join(folder, "orders.sqlite");
  const orders = closedAfterTest(await openOrders({ path, key }));
  await orders.insert(order, { wake: 1, flagged: false });
  const files = () => readdirSync(folder).map((name) => join(folder, name));
  const onDisk = () => Buffer.concat(files().map((file) => readFileSync(file)));
  return { path, orders, order, files, onDisk, raw: closedAfterTest(new DatabaseSync(path)) };
}

// Never make these files anew: they are what people have on disk.
test("reads a database of format 1", async () => {
  const path = join(testFolder(), "orders.sqlite");
  closedAfterTest(new DatabaseSync(path)).exec(fixture("format-1.sql"));
  const order = JSON.parse(fixture("format-1.json"));
  const orders = closedAfterTest(await openOrders({ path, key }));
  expect(await orders.get(order.reference)).toEqual({ order, version: 1 });
  expect(await orders.waking(order.created, 9)).toEqual([order.reference]);
  expect(await orders.holder("offer offer-1")).toBe(order.reference);
  expect((await orders.census(0)).byStatus).toEqual({ unknown: 1 });
  await orders.fileStatuses(({ state }) => state);
  expect((await orders.census(0)).byStatus).toEqual({ [order.state]: 1 });
  expect(await orders.replace(order, 1, UNFILED)).toBe(true);
});

test.each([undefined, { pending: true }])(
  "an order with direct: %j is stored in the current format",
  async (direct) => {
    const { orders, order, raw, path } = await withOrder(sampleOrder({ direct }));
    const { id, document } = raw.prepare("select id, document from orders").get();
    const db = await openSqlite(path, orderMigrations([]));
    const vault = await openVault(db, key).finally(() => db.destroy());
    expect(JSON.parse(vault.open(document, PLACES.document(id, 1))).format).toBe(2);
    expect((await orders.get(order.reference)).order).toEqual(order);
  },
);

test("the files hold no reference, claim, link or person", async () => {
  const { orders, order, onDisk } = await withOrder();
  await orders.claim("idempotency-key-1", order.reference);
  const secrets = [
    order.reference.slice(3),
    "idempotency",
    order.access.checkout,
    "lukasz",
    "Dvořák",
    "CARRIER",
    "Bern",
  ];
  expect(onDisk().includes("orders_by_wake")).toBe(true);
  expect(secrets.filter((secret) => onDisk().includes(secret))).toEqual([]);
});

test.skipIf(process.platform === "win32")("the database, its log and its index are their owner's alone", async () => {
  const { files } = await withOrder();
  expect(files().map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600, 0o600]);
});

test("no earlier version of an erased order is left on disk, even encrypted", async () => {
  const { orders, order, raw, onDisk } = await withOrder(sampleOrder({ nonce: "x".repeat(40_000) }));
  const sealed = Buffer.from(raw.prepare("select document from orders").get().document);
  const pieces = Array.from({ length: 40 }, (_, index) => sealed.subarray(index * 1000 + 20, index * 1000 + 36));
  const left = () => pieces.filter((piece) => onDisk().includes(piece)).length;
  await orders.replace(order, 1, UNFILED);
  expect(left()).toBeGreaterThan(30);
  await orders.replace(sampleOrder({ details: undefined, erased: 1 }), 2, UNFILED);
  expect(left()).toBe(0);
});

test("another key is refused, and the right one still works", async () => {
  const { path, order } = await withOrder();
  await expect(openOrders({ path, key: `not ${key}` })).rejects.toThrow(/encrypted with another key.*PERRON_DATA_KEY/);
  expect((await closedAfterTest(await openOrders({ path, key })).get(order.reference)).order).toEqual(order);
});

test("a database from a newer release is refused", async () => {
  const { path, raw } = await withOrder();
  raw.exec("insert into kysely_migration values ('999_later', '2999-01-01T00:00:00.000Z')");
  await expect(openOrders({ path, key })).rejects.toThrow(/newer release of Perron/);
});

test("a secret in a newer format is not taken for another key", async () => {
  const { path, raw } = await withOrder();
  raw.exec("insert into keys values (2, x'0200')");
  await expect(openOrders({ path, key })).rejects.toThrow(/newer release of Perron/);
});

test("a file that is no database is named and left alone", async () => {
  const path = join(testFolder(), "orders.sqlite");
  writeFileSync(path, "some notes ".repeat(100));
  await expect(openOrders({ path, key })).rejects.toThrow(/Could not read .*orders.sqlite: file is not a database/);
  expect(readFileSync(path, "utf8")).toBe("some notes ".repeat(100));
});

test.each([
  ["another row's document", "document = (select document from orders where created = 0)"],
  ["another row's reference", "reference = (select reference from orders where created = 0)"],
  ["another version", "version = 7"],
  ["a cut document", "document = substr(document, 1, 9)"],
  ["noise for a reference", "reference = x'f00dfeed'"],
])("a row with %s counts as damaged, and holds up no other", async (_name, change) => {
  const { orders, order, raw } = await withOrder();
  await orders.insert(sampleOrder({ reference: "PN-OTHER", created: 0 }), { wake: 2, flagged: false });
  raw.exec(`update orders set ${change} where created > 0`);
  await expect(orders.get(order.reference)).rejects.toThrow(/damaged/);
  expect(await orders.waking(9, 9)).toContain("PN-OTHER");
  const list = orders.list({ flaggedOnly: false })[Symbol.asyncIterator]();
  expect((await list.next()).value.reference).toBe("PN-OTHER");
  await expect(list.next()).rejects.toThrow(/A stored order is damaged/);
});

test.each(["document", "reference"])("no number of rows with a damaged %s fills the queue", async (column) => {
  const { orders, order, raw } = await withOrder();
  for (let index = 0; index < 9; index++) {
    await orders.insert(sampleOrder({ reference: `PN-${index}`, created: 0 }), { wake: 0, flagged: false });
  }
  raw.exec(`update orders set ${column} = x'00' where created = 0`);
  for (const now of [1, 2, 9e9]) expect(await orders.waking(now, 2)).toEqual([order.reference]);
});

test("a broken page of the file costs only its own order", async () => {
  const { orders, raw } = await withOrder(sampleOrder({ nonce: "x".repeat(40_000) }));
  await orders.insert(sampleOrder({ reference: "PN-OTHER", created: 0 }), { wake: 2, flagged: false });
  const path = join(testFolder(), "orders.sqlite");
  raw.exec(`vacuum into '${path}'`);
  const sealed = Buffer.from(raw.prepare("select document from orders where created > 0").get().document);
  const bytes = readFileSync(path);
  const page = Math.floor(bytes.indexOf(sealed.subarray(20_000, 20_016)) / 4096);
  writeFileSync(path, bytes.fill(0xff, page * 4096, (page + 1) * 4096));

  const broken = closedAfterTest(await openOrders({ path, key }));
  expect(await broken.waking(9, 9)).toEqual(["PN-OTHER"]);
  const seen = [];
  for await (const one of broken.list({ flaggedOnly: false, onDamaged: (count) => seen.push(count) })) {
    seen.push(one.reference);
  }
  expect(seen).toEqual(["PN-OTHER", 1]);
});

test("after a write that found no room, the store is not writable until one would fit", async () => {
  const { path } = await withOrder();
  const db = await openSqlite(path, orderMigrations([]));
  const orders = closedAfterTest(await unlockOrders(db, key));
  await sql`pragma max_page_count = 1`.execute(db);
  const full = { code: "SERVICE_UNAVAILABLE", retryable: true, fact: "The server's disk is full." };
  const large = sampleOrder({ reference: "PN-LARGE", nonce: "x".repeat(40_000) });
  await expect(orders.insert(large, UNFILED)).rejects.toMatchObject(full);
  await expect(orders.requireWritable()).rejects.toMatchObject(full);
  await sql`pragma max_page_count = 1000`.execute(db);
  await expect(orders.requireWritable()).resolves.toBeUndefined();
});
