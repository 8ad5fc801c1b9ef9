import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { DATA_KEY, describeWithPostgres } from "../../../test/support/postgres.ts";
import { openPostgresLedger, openPostgresOrders } from "./postgres.ts";
import { openLedger } from "./sqlite.ts";
import { openOrders } from "./sqlite-orders.ts";
import { closedAfterTest, testFolder } from "./testing/folder.ts";

const [PROCESSES, WRITES] = [4, 5];

async function bundledRacer() {
  // There, so that it finds the driver.
  const cache = join(import.meta.dirname, "../../../node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const outfile = join(testFolder(cache), "racer.mjs");
  const entryPoints = [join(import.meta.dirname, "testing/racer.ts")];
  await build({ entryPoints, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
  return outfile;
}

function start(script) {
  const child = fork(script, { execArgv: [] });
  onTestFinished(() => void child.kill());
  const ended = once(child, "exit").then(([code]) => [`ended with ${code}`]);
  return { child, next: async () => (await Promise.race([once(child, "message"), ended]))[0] };
}

/** Each round, all start at once on what `newPlace` gives. `open` shows what they left there. */
async function race(rounds, newPlace, open) {
  const script = await bundledRacer();
  const racers = Array.from({ length: PROCESSES }, () => start(script));
  expect(await Promise.all(racers.map(({ next }) => next()))).toEqual(Array(PROCESSES).fill("ready"));

  for (let round = 0; round < rounds; round++) {
    const place = await newPlace();
    for (const { child } of racers) child.send({ ...place, writes: WRITES });
    const reports = await Promise.all(racers.map(({ next }) => next()));
    expect(reports).toEqual(Array(PROCESSES).fill(reports[0]));

    const { key, holder } = reports[0];
    const [orders, ledger] = (await Promise.all(open({ ...place, key }))).map(closedAfterTest);
    expect((await orders.get(holder)).order.tries).toBe(PROCESSES * WRITES);
    expect(await ledger.read("count")).toBe(PROCESSES * WRITES);
  }
}

test("processes that start together on an empty folder share one key and lose no write", { timeout: 120_000 }, () =>
  race(
    8,
    () => ({ dataDir: join(testFolder(), "new") }),
    ({ dataDir, key }) => [
      openOrders({ path: join(dataDir, "orders.sqlite"), key }),
      openLedger(join(dataDir, "ledger.sqlite")),
    ],
  ),
);

describeWithPostgres("on PostgreSQL", (postgres) => {
  test(
    "processes that start together on an empty database migrate it once and lose no write",
    { timeout: 120_000 },
    () =>
      race(
        4,
        async () => ({ url: await postgres.newDatabase(), key: DATA_KEY }),
        ({ url, key }) => [
          openPostgresOrders({ url, schema: "orders" }, key),
          openPostgresLedger({ url, schema: "ledger" }),
        ],
      ),
  );
});
