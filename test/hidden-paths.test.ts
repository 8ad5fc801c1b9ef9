import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { sellingAt } from "./support/market.ts";
import { runPerron, servePerron } from "./support/perron.ts";
import { scratchFolder } from "./support/scratch.ts";

const NOISE = "not what was written here\n".repeat(50);
const REFERENCE = "PN-AAAA110000000000";

test.each([
  ["damaged", { "feeds/feeds.json": NOISE, "orders/test/orders.sqlite": NOISE, "orders/test/data.key": NOISE }],
  ["missing or unreadable", { "feeds/feeds.json/inside": "", "orders/test/orders.sqlite": NOISE }],
])("of files that are %s, no route names one, and the doctor names each", async (_, files) => {
  const launch = { dataDir: scratchFolder(), env: sellingAt() };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(launch.dataDir, name)), { recursive: true });
    writeFileSync(join(launch.dataDir, name), text);
  }
  const server = await servePerron(launch);
  const { client, call, close } = await connect({ url: server.url });
  onTestFinished(() => close().then(() => server.stop()));
  const page = async (path, request) => (await fetch(new URL(path, server.url), request)).text();
  const post = (body) => ({ method: "POST", headers: { "content-type": "application/json" }, body });

  const failures = [
    await call("get_departures", { stop: "plain:A" }),
    await call("get_booking", { reference: REFERENCE }),
    await page("/mcp/tools/get_departures", post('{"stop":"plain:A"}')),
    await page("/mcp/tools/get_booking", post(JSON.stringify({ reference: REFERENCE }))),
  ];
  for (const failure of failures) expect(JSON.stringify(failure)).toMatch(/SERVICE_UNAVAILABLE.*perron doctor/);
  const others = [
    await client.readResource({ uri: "perron://status" }).catch(String),
    ...(await Promise.all(["/", "/readyz", "/metrics", `/booking/${REFERENCE}`].map((path) => page(path)))),
  ];
  expect(JSON.stringify([failures, others])).not.toContain(basename(launch.dataDir));

  const { stdout } = await runPerron(["doctor"], launch);
  expect(stdout).toMatch(/^failed +orders .*orders[\\/]test[\\/](orders\.sqlite|data\.key)/m);
  expect(stdout).toMatch(/^failed +feeds .*(feeds\.json|data folder)/m);
});
