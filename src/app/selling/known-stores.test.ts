import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { closedAfterTest, testFolder } from "../../adapters/store/testing/folder.ts";
import { sampleOrder, UNFILED } from "../../adapters/store/testing/sample-order.ts";
import { messageOf } from "../../mcp/notices/say.ts";
import { runChecks } from "../doctor/check.ts";
import { sellingChecks } from "../doctor/selling.ts";
import { readSettings } from "../settings.ts";
import { databasesOf, orderFiles } from "./databases.ts";
import { knownStores } from "./known-stores.ts";
import { rotateDataKey, startAnew } from "./upkeep.ts";

const KEY = { PERRON_DATA_KEY: "a key that is used by tests alone" };
const order = sampleOrder();

function shopIn(dataDir, env = {}) {
  const selling = { PERRON_SOURCES: "feeds", PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox" };
  const settings = readSettings({ ...selling, PERRON_DATA_DIR: dataDir, ...env }, {});
  return {
    ...orderFiles(settings),
    dataDir,
    settings,
    open: async () => closedAfterTest(await databasesOf(settings).orders()),
    doctor: async () => (await runChecks(sellingChecks(settings))).map(({ verdict, text }) => `${verdict}: ${text}`),
  };
}

function execute(path, statement) {
  const connection = new DatabaseSync(path);
  connection.exec(statement);
  connection.close();
}

/** A shop that has sold, in a copy of its folder that this process has never had open. */
async function stoppedShop(env = {}, filing = UNFILED) {
  const first = shopIn(testFolder(), env);
  await (await first.open()).insert(order, filing);
  execute(first.database, "pragma wal_checkpoint(truncate)");
  const dataDir = testFolder();
  cpSync(first.dataDir, dataDir, { recursive: true, filter: (path) => !/-(wal|shm)$/.test(path) });
  return shopIn(dataDir, env);
}

const asOfFirstRelease = ({ folder }) => rmSync(`${folder}-sqlite.json`);

describe.each([
  ["a generated key", {}],
  ["PERRON_DATA_KEY", KEY],
])("with %s", (_, env) => {
  const LOSSES = [
    ["cut to no bytes", /has been emptied/, ({ database }) => writeFileSync(database, "")],
    ["without its rows", /has been emptied/, ({ database }) => execute(database, "delete from orders")],
    ["deleted", /is missing/, ({ database }) => rmSync(database)],
    ["deleted with its folder", /is missing/, ({ folder }) => rmSync(folder, { recursive: true })],
    [
      "swapped for another shop's",
      /is another store/,
      async ({ folder }) => cpSync((await stoppedShop(env)).folder, folder, { recursive: true }),
    ],
  ];

  test.each(LOSSES)("a store that is %s is refused until the operator starts anew", async (_, told, lose) => {
    const shop = await stoppedShop(env);
    await lose(shop);
    const error = await shop.open().catch((thrown) => thrown);
    expect(error.code).toBe("SERVICE_UNAVAILABLE");
    expect(messageOf(error)).not.toContain(shop.dataDir);
    const [finding] = await shop.doctor();
    expect(finding).toMatch(/^failed: .*orders\.sqlite .*restore it.*start-anew/);
    expect(finding).toMatch(told);

    await startAnew(shop.settings);
    await (await shop.open()).insert(sampleOrder({ reference: "PN-NEW" }), UNFILED);
    expect((await shop.doctor()).join()).not.toMatch(/failed|warning/);
  });

  test("a backup is the same store, also after later sales", async () => {
    const shop = await stoppedShop(env);
    const backup = join(testFolder(), "backup");
    cpSync(shop.database, backup);
    await (await shop.open()).insert(sampleOrder({ reference: "PN-LATER" }), UNFILED);
    for (const end of ["", "-wal", "-shm"]) rmSync(shop.database + end);
    await expect(shop.open()).rejects.toThrow(/is missing/);
    cpSync(backup, shop.database);
    expect((await (await shop.open()).get(order.reference)).order).toEqual(order);
  });

  test("an emptied file of release 0.1.0 is refused, and left as it is", async () => {
    const shop = await stoppedShop(env);
    asOfFirstRelease(shop);
    writeFileSync(shop.database, "");
    await expect(shop.open()).rejects.toThrow(/has been emptied/);
    expect(statSync(shop.database).size).toBe(0);
  });
});

test.each([
  ["its key", {}, () => {}],
  ["its mail", KEY, ({ outbox }) => mkdirSync(outbox)],
])("a deleted file of release 0.1.0 is missed by %s", async (_, env, leave) => {
  const shop = await stoppedShop(env);
  asOfFirstRelease(shop);
  leave(shop);
  rmSync(shop.database);
  expect((await shop.doctor())[0]).toMatch(/^failed: .* is missing/);
});

test("a store that never held an order is not missed, and looking makes no file", async () => {
  const shop = shopIn(testFolder());
  expect((await shop.doctor())[0]).toMatch(/^ok: .* when first needed/);
  expect(readdirSync(shop.dataDir)).toEqual([]);
  await shop.open();
  for (const end of ["", "-wal", "-shm"]) rmSync(shop.database + end);
  expect(await (await shop.open()).get(order.reference)).toBeUndefined();
});

test.skipIf(process.platform === "win32").each([
  ["deleted", ({ database }) => rmSync(database)],
  ["cut to no bytes", ({ database }) => writeFileSync(database, "")],
  ["emptied of its rows", ({ database }) => execute(database, "delete from orders")],
  ["replaced", async ({ database }) => renameSync((await stoppedShop()).database, database)],
])("a store that is %s while it is open neither sells nor denies", async (_, lose) => {
  const shop = await stoppedShop();
  const orders = await shop.open();
  await lose(shop);
  const uses = [
    () => orders.get(order.reference),
    () => orders.insert(sampleOrder({ reference: "PN-NEW" }), UNFILED),
    () => orders.requireWritable(),
  ];
  for (const use of uses) await expect(use()).rejects.toMatchObject({ code: "SERVICE_UNAVAILABLE" });
});

test.each([
  ["an open order", { wake: 1 }, true],
  ["a flagged order", { flagged: true }, true],
  ["only orders that need nothing more", {}, false],
])("a change to PostgreSQL with %s in the folder leaves it behind: %j, %s", async (_, filing, isLeft) => {
  const shop = await stoppedShop({}, { ...UNFILED, ...filing });
  const outcome = await knownStores(shop, "postgres", "")
    .requireNoneLeftBehind()
    .catch(({ message }) => message);
  expect(outcome).toEqual(isLeft ? expect.stringContaining("perron orders move") : undefined);
});

test("a record that cannot be read is not taken for none", async () => {
  const shop = await stoppedShop();
  writeFileSync(`${shop.folder}-sqlite.json`, "");
  await expect(shop.open()).rejects.toThrow(/test-sqlite\.json is damaged/);
  asOfFirstRelease(shop);
  await shop.open();
  expect(existsSync(`${shop.folder}-sqlite.json`)).toBe(true);
});

test("PERRON_DATA_KEY beside a data.key opens its orders, and a rotation makes it their key", async () => {
  const { dataDir, folder } = await stoppedShop();
  const shop = shopIn(dataDir, { ...KEY, PERRON_NEW_DATA_KEY: KEY.PERRON_DATA_KEY });
  expect((await (await shop.open()).get(order.reference)).order).toEqual(order);
  expect(await shop.doctor()).toContainEqual(expect.stringMatching(/^warning: .*data\.key, so keep that file/));

  await rotateDataKey(shop.settings);
  rmSync(join(folder, "data.key"));
  expect((await (await shop.open()).get(order.reference)).order).toEqual(order);
  expect((await shop.doctor()).join()).not.toMatch(/failed|warning/);
});

test("the doctor counts damaged orders", async () => {
  const shop = await stoppedShop();
  execute(shop.database, "update orders set document = x'00'");
  expect(await shop.doctor()).toContainEqual(expect.stringMatching(/^failed: A stored order is damaged/));
});
