// Has a release add a feed and sell some test tickets, and keeps what it stored, for test/upgrade.slow.test.ts.
//   node scripts/release-fixture.js PATH/TO/RELEASE/dist/perron.js test/fixtures/VERSION URL_OF_AN_EMPTY_DATABASE
// Run it once for each release. A fixture is never made anew: it is what people have on disk.
import { execFile, execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root } from "./project.js";

const [command, target, databaseUrl] = process.argv.slice(2);
if (!databaseUrl) throw new Error("Give the release's command, a new folder, and the URL of an empty database.");
if (existsSync(target)) throw new Error(`${target} exists, and a fixture is never made anew.`);

const SETTINGS = {
  PERRON_SOURCES: "feeds",
  PERRON_SELLERS: "sandbox",
  PERRON_PAYMENTS: "sandbox",
  PERRON_ECB_URL: "none",
  PERRON_RATE_LIMITS: "off",
  PERRON_REFRESH_FEEDS: "false",
  PERRON_NOW: "2027-03-01T09:00:00Z",
};
/** As weak as a release has ever accepted. */
const DATA_KEY = "a".repeat(32);

// Node 20 runs no TypeScript.
const [{ text }] = buildSync({ entryPoints: [join(root, "test/support/buyer.ts")], write: false }).outputFiles;
const { linksOn, newBuyer } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

/** One order that is booked, one that is refunded, and one whose buyer is at the gateway. */
async function sell(origin) {
  async function ask(tool, args) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(args) };
    const response = await fetch(`${origin}/mcp/tools/${tool}`, request);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  async function order(day, act) {
    const question = { from: "plain:A", to: "plain:B", time: `2027-03-${day}T07:00`, refundable: true };
    const { offers } = await ask("get_offers", question);
    const { reference, checkout_url } = await ask("start_checkout", { offer_id: offers[0].id });
    const noted = await act(newBuyer(), checkout_url);
    const { status, total } = await ask("get_booking", { reference });
    return { reference, status, total, ...noted };
  }
  return {
    booked: await order(10, async (buyer, link) => {
      const ticket = await buyer.open(linksOn(await buyer.buy(link)).find((url) => url.includes("/tickets/")));
      return { ticketSha256: createHash("sha256").update(ticket.bytes).digest("hex") };
    }),
    refunded: await order(11, async (buyer, link) => void (await buyer.refund((await buyer.buy(link)).url))),
    paying: await order(12, async (buyer, link) => ({ payment: (await buyer.checkOut(link)).url.replace(origin, "") })),
  };
}

/** By URL, since the list of feeds would keep a file's path. */
async function addFeed(env) {
  const zip = readFileSync(join(root, "src/planner/store/testing/format-1/plain-09146ed12d14/gtfs.zip"));
  const publisher = createServer((_request, response) => response.end(zip)).listen(0, "127.0.0.1");
  await once(publisher, "listening");
  const url = `http://127.0.0.1:${publisher.address().port}/plain.zip`;
  await promisify(execFile)(process.execPath, [command, "feeds", "add", url], { env }).finally(() => publisher.close());
}

async function runShop(name, settings) {
  const dataDir = mkdtempSync(join(tmpdir(), "perron-fixture-"));
  const env = { ...settings, PERRON_DATA_DIR: dataDir };
  await addFeed(env);
  const server = spawn(process.execPath, [command, "serve", "--port", "0"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  try {
    const [origin] = /http:\/\/[\d.:]+/.exec(await once(server.stdout, "data"));
    const orders = await sell(origin);
    const mails = () => readdirSync(join(dataDir, "orders/test/outbox")).filter((file) => !file.endsWith(".tmp"));
    while (mails().length < 3) await sleep(100);
    server.kill();
    await ended;
    cpSync(dataDir, join(target, name), { recursive: true });
    writeFileSync(
      join(target, `${name}.json`),
      `${JSON.stringify({ settings: { ...settings, PERRON_DATABASE_URL: undefined }, orders }, null, 2)}\n`,
    );
  } finally {
    server.kill();
    rmSync(dataDir, { recursive: true });
  }
}

await runShop("sqlite", SETTINGS);
await runShop("postgres", { ...SETTINGS, PERRON_DATABASE_URL: databaseUrl, PERRON_DATA_KEY: DATA_KEY });
const dump = execFileSync("pg_dump", ["--no-owner", "--inserts", databaseUrl], { encoding: "utf8" });
// Without the lines that only psql understands.
writeFileSync(join(target, "postgres.sql.gz"), gzipSync(dump.replace(/^\\.*\n/gm, "")));
