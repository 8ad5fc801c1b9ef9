import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { FEED_FORMAT } from "../src/timetable/build/encoding.ts";
import { linksOn, newBuyer } from "./support/buyer.ts";
import { openShop } from "./support/market.ts";
import { mailOf } from "./support/outbox.ts";
import { runPerron, servePerron, startPerron } from "./support/perron.ts";
import { DATA_KEY, describeWithPostgres, query } from "./support/postgres.ts";
import { scratchFolder } from "./support/scratch.ts";

const FOLDERS = { coast: "coast-7df1b8fbbf09", edited: "edited-352a00be9dad", plain: "plain-09146ed12d14" };

/** A data folder as release 0.1.0 wrote it. */
function setUp() {
  const dataDir = scratchFolder();
  const root = join(dataDir, "feeds");
  cpSync(new URL("../src/planner/store/testing/format-1", import.meta.url), root, { recursive: true });
  const launch = { dataDir, env: { PERRON_SOURCES: "feeds", PERRON_NOW: "2027-03-02T06:00:00Z" } };
  const formats = () =>
    Object.values(FOLDERS).map((name) => readFileSync(join(root, name, "compiled")).readUInt32LE(8));
  return { root, launch, formats };
}

test.each([
  ["over stdio", startPerron],
  ["over HTTP", servePerron],
])("a server %s compiles the feeds of an earlier release anew without being asked", async (_, start) => {
  const { launch, formats } = setUp();
  const { child, printed } = await start(launch);
  onTestFinished(() => child.kill());
  await printed(/(compiled a feed anew.*){3}/s, "stderr");
  expect(formats()).toEqual([FEED_FORMAT, FEED_FORMAT, FEED_FORMAT]);
});

test("a command waits for them, and says so", async () => {
  const { launch } = setUp();
  const first = await runPerron(["board", "plain:A"], launch);
  expect(first.stdout).toContain("Łódź");
  expect(first.stderr).toMatch(/^Preparing coast: 0%\n/);
  expect(await runPerron(["board", "plain:A"], launch)).toMatchObject({ code: 0, stderr: "" });
});

test("a feed that cannot be compiled is named where it may be missed, and the others answer", async () => {
  const { root, launch } = setUp();
  truncateSync(join(root, FOLDERS.coast, "gtfs.zip"), 300);
  const problem = /"coast" could not be read\. The file is a broken zip.*perron feeds update coast/;
  for (const stop of ["Sète", "coast:B", "43.4,3.7"]) {
    expect(await runPerron(["board", stop], launch)).toMatchObject({ code: 1, stderr: expect.stringMatching(problem) });
  }
  expect(await runPerron(["doctor"], launch)).toMatchObject({ code: 1, stdout: expect.stringMatching(problem) });
  expect((await runPerron(["board", "Mödling"], launch)).stdout).toContain("Vöslau");
});

// Made by release 0.1.0 with scripts/release-fixture.js. Never make them anew.
const fixture = (name) => new URL(`fixtures/0.1.0/${name}`, import.meta.url);

/** A shop's data folder as that release left it, with its settings and what it said of its orders. */
function oldShop(name, more = {}) {
  const dataDir = scratchFolder();
  cpSync(fixture(name), dataDir, { recursive: true });
  const { settings, orders } = JSON.parse(readFileSync(fixture(`${name}.json`), "utf8"));
  return { launch: { dataDir, env: { ...settings, PERRON_NOW: "2027-03-01T09:05:00Z", ...more } }, orders };
}

/** Each order reads as it did and can go on, and the mailed link opens the very same ticket. */
async function expectWhole({ launch, orders }) {
  const shop = await openShop(launch.dataDir, launch.env);
  onTestFinished(() => shop.stop());
  const booking = ({ reference }) => shop.ask("get_booking", { reference });
  for (const { reference, status, total } of Object.values(orders)) {
    expect(await booking({ reference })).toMatchObject({ reference, status, total });
  }
  const outbox = readdirSync(join(launch.dataDir, "orders/test/outbox"));
  expect(outbox).toEqual(Array(3).fill(expect.stringMatching(/\.sealed$/)));

  expect((await shop.ask("find_places", { query: "Łódź" })).places[0].id).toBe("plain:B");

  const buyer = newBuyer({}, shop.at);
  const [mail] = await mailOf(orders.booked.reference, launch);
  const page = await buyer.open(/http\S+\/key\/[\w-]+/.exec(mail.text)[0]);
  const ticket = await buyer.open(linksOn(page).find((url) => url.includes("/tickets/")));
  expect(createHash("sha256").update(ticket.bytes).digest("hex")).toBe(orders.booked.ticketSha256);
  await buyer.refund(page.url);
  await buyer.submit(await buyer.open(new URL(orders.paying.payment, shop.url)), { choice: "approve" });
  await expect.poll(() => booking(orders.booked), { timeout: 30_000 }).toMatchObject({ status: "refunded" });
  await expect.poll(() => booking(orders.paying), { timeout: 30_000 }).toMatchObject({ status: "confirmed" });

  const { code, stdout } = await runPerron(["doctor"], launch);
  expect([code, stdout.match(/^\w+(?= +orders)/gm)]).toEqual([0, ["ok"]]);
}

test("the data folder of a shop on release 0.1.0 opens whole", () => expectWhole(oldShop("sqlite")));

describeWithPostgres("a shop on release 0.1.0", (postgres) => {
  test("has its PostgreSQL database open whole, with the weakest key that it accepted", async () => {
    const url = await postgres.newDatabase();
    await query(url, gunzipSync(readFileSync(fixture("postgres.sql.gz"))).toString());
    await expectWhole(oldShop("postgres", { PERRON_DATABASE_URL: url }));
  });

  test("can move its orders to PostgreSQL", async () => {
    const shared = { PERRON_DATABASE_URL: await postgres.newDatabase(), PERRON_DATA_KEY: DATA_KEY };
    const shop = oldShop("sqlite", shared);
    expect((await runPerron(["orders", "move"], shop.launch)).stdout).toMatch(/^Moved 3 orders/);
    await expectWhole(shop);
  });
});
