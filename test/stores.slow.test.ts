import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { newBuyer } from "./support/buyer.ts";
import { connect } from "./support/client.ts";
import { folderWithLine, openShop, sellingAt, startCheckout } from "./support/market.ts";
import { launch, runPerron } from "./support/perron.ts";
import { DATA_KEY, describeWithPostgres, query } from "./support/postgres.ts";
import { scratchFolder } from "./support/scratch.ts";

const SLOWLY = { timeout: 30_000, interval: 200 };
const READY = { status: "ready" };
const DEGRADED = { status: "degraded", down: ["database"] };

const readinessOf = ({ url }) => expect.poll(async () => (await fetch(new URL("/readyz", url))).json(), SLOWLY);

async function shopOn(dataDir, env) {
  const shop = await openShop(dataDir, env);
  onTestFinished(() => shop.stop());
  return shop;
}

/** A data folder whose shop has begun an order, and stopped. */
async function afterAnOrder(env) {
  const dataDir = await folderWithLine();
  const shop = await openShop(dataDir, env);
  const { reference } = await startCheckout(shop).finally(shop.stop);
  return { dataDir, reference };
}

/** It neither sells nor denies, tells no caller where its orders are, and still answers about trains. */
async function expectStopped(shop, reference) {
  for (const call of [() => startCheckout(shop), () => shop.ask("get_booking", { reference })]) {
    await expect(call()).rejects.toThrow(/^SERVICE_UNAVAILABLE: [^/\\]*$/);
  }
  await readinessOf(shop).toEqual(DEGRADED);
  expect((await shop.ask("find_places", { query: "Altstadt" })).places[0].name).toBe("Altstadt");
}

async function expectDoctorToFail(launching, finding) {
  const { code, stdout } = await runPerron(["doctor"], launching);
  expect([code, stdout.match(/^failed +orders .*/m)?.[0]]).toEqual([1, expect.stringMatching(finding)]);
}

test("an emptied orders file stops a shop until its operator starts anew", async () => {
  const env = sellingAt();
  const { dataDir, reference } = await afterAnOrder(env);
  writeFileSync(join(dataDir, "orders/test/orders.sqlite"), "");
  const shop = await shopOn(dataDir, env);
  await expectStopped(shop, reference);
  expect((await newBuyer().open(shop.at(`http://localhost/booking/${reference}`))).status).toBe(503);
  await expectDoctorToFail({ dataDir, env }, /orders\.sqlite has been emptied/);

  expect(await runPerron(["orders", "start-anew"], { dataDir, env })).toMatchObject({ code: 0, stderr: "" });
  expect((await startCheckout(shop)).status).toBe("awaiting_payment");
  await readinessOf(shop).toEqual(READY);
});

test("a sound order ends by itself behind forty damaged ones, and the operator still reaches it", async () => {
  const dataDir = await folderWithLine();
  const first = await shopOn(dataDir, sellingAt());
  for (let count = 0; count < 40; count++) await startCheckout(first);
  const { reference } = await startCheckout(first);
  await first.stop();
  const file = new DatabaseSync(join(dataDir, "orders/test/orders.sqlite"));
  file.exec("update orders set document = x'00' where created < (select max(created) from orders)");
  file.close();

  const env = sellingAt(60);
  await (await shopOn(dataDir, env)).printed(/"state":"closed"/, "stderr");
  expect((await runPerron(["orders", "show", reference.slice(0, 9)], { dataDir, env })).stdout).toContain("expired");
  await expectDoctorToFail({ dataDir, env }, /40 stored orders are damaged/);
});

const canMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "tmpfs", "/mnt"]).status === 0;

describe.skipIf(!canMount)("on a disk of its own", () => {
  const TRIP = { from: "Zürich HB", to: "Bern", time: "tomorrow 10:00" };

  /** The demo on a small disk that only it sees. */
  async function demoOnDisk(options) {
    const dataDir = scratchFolder();
    const { command, args, env } = launch({ dataDir, args: ["serve", "--port", "0", "--demo"] });
    const mount = `mount -t tmpfs -o size=4m,${options} tmpfs "$0" && exec "$@"`;
    const child = spawn("unshare", ["-rm", "sh", "-c", mount, dataDir, command, ...args], { env });
    onTestFinished(() => void child.kill("SIGKILL"));
    const [url] = /http:\S+/.exec(await once(child.stdout, "data"));
    const { ask, close } = await connect({ url });
    onTestFinished(close);
    const inside = ["-t", String(child.pid), "-U", "-m", "--preserve-credentials"];
    return {
      url,
      ask,
      filler: `/proc/${child.pid}/root${dataDir}/filler`,
      makeWritable: () => execFileSync("nsenter", [...inside, "mount", "-o", "remount,rw", dataDir]),
      checkOut: async () => ask("start_checkout", { offer_id: (await ask("get_offers", TRIP)).offers[0].id }),
    };
  }

  async function expectOutage(shop, told, mend) {
    await readinessOf(shop).toEqual(DEGRADED);
    await expect(shop.checkOut()).rejects.toThrow(told);
    expect((await shop.ask("plan_journey", TRIP)).journeys).not.toEqual([]);
    mend();
    await readinessOf(shop).toEqual(READY);
    expect((await shop.checkOut()).status).toBe("awaiting_payment");
  }

  test.each([0, 1])("a disk that fills up after %i orders is an outage, until there is room", async (orders) => {
    const shop = await demoOnDisk("rw");
    if (orders) await shop.checkOut();
    expect(() => writeFileSync(shop.filler, Buffer.alloc(5e6))).toThrow(/ENOSPC/);
    await expectOutage(shop, /^SERVICE_UNAVAILABLE: The server's disk is full\.[^/]*$/, () => rmSync(shop.filler));
  });

  test("a read-only disk is an outage, until it is writable", async () => {
    const shop = await demoOnDisk("ro");
    await expectOutage(shop, /^SERVICE_UNAVAILABLE: The server's disk cannot be written to\.[^/]*$/, shop.makeWritable);
  });
});

describeWithPostgres("a shop on PostgreSQL", (postgres) => {
  const shared = async () => ({
    ...sellingAt(),
    PERRON_DATABASE_URL: await postgres.newDatabase(),
    PERRON_DATA_KEY: DATA_KEY,
  });

  test.each([
    ["truncate perron_test.orders", /has been emptied/],
    ["drop schema perron_test cascade", /is missing/],
  ])("stops after %s, running or restarted, until the documented restore", async (loss, finding) => {
    const env = await shared();
    const url = env.PERRON_DATABASE_URL;
    const dataDir = await folderWithLine();
    const running = await shopOn(dataDir, env);
    const { reference } = await startCheckout(running);
    const dump = join(scratchFolder(), "orders.dump");
    execFileSync("pg_dump", ["--format=custom", `--file=${dump}`, url]);
    await query(url, loss);
    await expectStopped(running, reference);
    await running.stop();
    const restarted = await shopOn(dataDir, env);
    await expectStopped(restarted, reference);
    await expectDoctorToFail({ dataDir, env }, finding);

    const restore = ["--clean", "--if-exists", "--no-owner", "--single-transaction", `--dbname=${url}`, dump];
    execFileSync("pg_restore", restore);
    expect((await restarted.ask("get_booking", { reference })).status).toBe("awaiting_payment");
    await readinessOf(restarted).toEqual(READY);
  });

  test("stops on another shop's database, or on none, until its operator starts anew", async () => {
    const other = await shared();
    await afterAnOrder(other);
    const { dataDir, reference } = await afterAnOrder(await shared());
    for (const [env, finding] of [
      [sellingAt(), /orders in PostgreSQL/],
      [other, /is another store/],
    ]) {
      const shop = await shopOn(dataDir, env);
      await expectStopped(shop, reference);
      await expectDoctorToFail({ dataDir, env }, finding);
    }
    await runPerron(["orders", "start-anew"], { dataDir, env: other });
    expect((await runPerron(["doctor"], { dataDir, env: other })).code).toBe(0);
  });

  test("stops while orders are left in SQLite, and sells once the sound ones are moved", async () => {
    const { dataDir, reference } = await afterAnOrder(sellingAt());
    const file = new DatabaseSync(join(dataDir, "orders/test/orders.sqlite"));
    file.exec("insert into orders select 'damaged', 1, 0, 0, 0, reference, document, status from orders");
    file.close();
    const env = await shared();
    const shop = await shopOn(dataDir, env);
    await expectStopped(shop, reference);
    await expectDoctorToFail({ dataDir, env }, /perron orders move/);
    await shop.stop();
    expect((await runPerron(["orders", "start-anew"], { dataDir, env })).stderr).toMatch(/is still there/);

    const move = await runPerron(["orders", "move"], { dataDir, env });
    expect([move.code, move.stdout]).toEqual([1, expect.stringMatching(/^Moved 1 order.*\nNOT READABLE.*1 order/)]);
    const moved = await shopOn(dataDir, env);
    expect((await moved.ask("get_booking", { reference })).status).toBe("awaiting_payment");
    await readinessOf(moved).toEqual(READY);
  });

  test("is degraded while its database is read-only", async () => {
    const env = await shared();
    const url = new URL(env.PERRON_DATABASE_URL);
    const name = url.pathname.slice(1);
    const makeReadOnly = async (value) => {
      const admin = new URL("/postgres", url).href;
      await query(admin, `alter database ${name} set default_transaction_read_only = ${value}`);
      await query(admin, `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
    };
    const shop = await shopOn(await folderWithLine(), env);
    await startCheckout(shop);
    await makeReadOnly(true);
    await expect.poll(() => startCheckout(shop).catch(String), SLOWLY).toMatch(/SERVICE_UNAVAILABLE.*is read-only/);
    await readinessOf(shop).toEqual(DEGRADED);
    await makeReadOnly(false);
    await readinessOf(shop).toEqual(READY);
  });
});
