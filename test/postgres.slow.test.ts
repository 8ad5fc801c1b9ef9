import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newBuyer, textOf } from "./support/buyer.ts";
import { folderWithLine, openShop, sellingAt, startCheckout } from "./support/market.ts";
import { launch, runPerron } from "./support/perron.ts";
import { DATA_KEY, describeWithPostgres, PASSWORD, query } from "./support/postgres.ts";

const NEW_KEY = "another key that is used by tests alone";
const SLOWLY = { timeout: 30_000, interval: 300 };

async function shopOn(dataDir, env) {
  const shop = await openShop(dataDir, env);
  onTestFinished(() => shop.stop());
  return shop;
}

describeWithPostgres("selling on PostgreSQL", (postgres) => {
  const shared = async () => ({
    ...sellingAt(),
    PERRON_DATABASE_URL: await postgres.newDatabase(),
    PERRON_DATA_KEY: DATA_KEY,
  });

  test("stops while the database is down and says so, travel goes on, and both need no restart", async () => {
    const [dataDir, env] = [await folderWithLine(), await shared()];
    const shop = await shopOn(dataDir, env);
    const { reference, checkout_url } = await startCheckout(shop);
    const buyer = newBuyer();
    const payment = await buyer.checkOut(checkout_url);

    await postgres.stop();
    onTestFinished(postgres.start);
    await expect(startCheckout(shop)).rejects.toThrow(/SERVICE_UNAVAILABLE.*database of orders does not answer/);
    expect(textOf(await buyer.open(checkout_url))).toMatch(/again in a/);
    expect((await shop.ask("find_places", { query: "Altstadt" })).places[0].name).toBe("Altstadt");
    const doctor = await runPerron(["doctor"], { dataDir, env });
    expect([doctor.code, doctor.stdout]).toEqual([1, expect.stringContaining("does not answer")]);

    await postgres.start();
    await buyer.pay(payment);
    expect(await shop.ask("get_booking", { reference })).toMatchObject({ status: "confirmed" });
    const { code, stderr } = await shop.stop();
    expect(code).toBe(0);
    expect(stderr + doctor.stdout).not.toContain(PASSWORD);
  });

  test("an instance that starts during an outage ends another's open order, unasked", async () => {
    const env = await shared();
    const first = await shopOn(await folderWithLine(), env);
    await startCheckout(first);
    await first.stop("SIGKILL");
    await postgres.stop();
    onTestFinished(postgres.start);
    const second = await shopOn(await folderWithLine(), { ...env, ...sellingAt(60) });
    await second.printed(/open orders cannot resume/, "stderr");
    await postgres.start();
    await second.printed(/order moved/, "stderr");
    const listed = async (...flags) => (await runPerron(["orders", "list", "--all", ...flags], { env })).stdout;
    await expect.poll(listed, SLOWLY).toMatch(/expired/);
    expect(await listed("--demo")).toBe("There are no orders.\n");
  });

  test("a process on stdio ends when its input does", async () => {
    const { command, args, env } = launch({ dataDir: await folderWithLine(), env: await shared() });
    const child = spawn(command, args, { env });
    onTestFinished(() => void child.kill());
    const connections =
      "select 1 from pg_stat_activity where query like '%\"wake\" <=%' and datname = current_database() and pid <> pg_backend_pid()";
    await expect.poll(() => query(env.PERRON_DATABASE_URL, connections), SLOWLY).not.toEqual([]);
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("the key must come from the setting", async () => {
    const { stderr } = await runPerron(["orders", "list"], { env: { ...(await shared()), PERRON_DATA_KEY: "" } });
    expect(stderr).toMatch(/^INVALID_INPUT: PERRON_DATABASE_URL needs PERRON_DATA_KEY/);
  });

  test("orders follow an operator through a new key file, a move from SQLite and another new key", async () => {
    const dataDir = await folderWithLine();
    const folder = join(dataDir, "orders/test");
    const run = (command, env) => runPerron(command.split(" "), { dataDir, env });
    const env = await shared();
    const before = await shopOn(dataDir, sellingAt());
    const { reference, checkout_url } = await startCheckout(before);
    let shop = before;
    const buyer = newBuyer({}, (link) => shop.at(link));
    const payment = await buyer.checkOut(checkout_url);
    expect((await run("orders move", env)).stderr).toMatch(/orders.sqlite is in use/);
    await before.stop();

    expect((await run("orders rotate-key", sellingAt())).stderr).toMatch(/no new key.*PERRON_NEW_DATA_KEY/);
    await run("orders rotate-key", { ...sellingAt(), PERRON_NEW_DATA_KEY: NEW_KEY });
    expect(readFileSync(join(folder, "data.key"), "utf8")).toBe(`${NEW_KEY}\n`);

    expect((await run("orders list", env)).stderr).toMatch(/^Warning: .* Run "perron orders move"/);
    expect((await run("doctor", env)).stdout).toContain("perron orders move");
    expect((await run("orders move", env)).stdout).toMatch(/^Moved 1 order/);
    // As if that had been cut short just before its end.
    writeFileSync(join(folder, "orders.sqlite.moving"), "");
    expect((await run("orders move", env)).stdout).toMatch(/^Moved 1 order/);

    expect((await run("orders rotate-key", { ...env, PERRON_NEW_DATA_KEY: NEW_KEY })).stdout).toMatch(
      /encrypted 1 order anew/,
    );
    expect((await run("orders list", env)).stderr).toMatch(/^SERVICE_UNAVAILABLE: .* encrypted with another key/);
    shop = await shopOn(await folderWithLine(), { ...env, ...sellingAt(2), PERRON_DATA_KEY: NEW_KEY });
    await buyer.submit(await buyer.open(payment.url), { choice: "approve" });
    await expect.poll(() => shop.ask("get_booking", { reference }), SLOWLY).toMatchObject({ status: "confirmed" });
  }, 120_000);
});
