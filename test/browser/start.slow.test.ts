import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { textOf } from "../support/buyer.ts";
import { connect } from "../support/client.ts";
import { keyFor } from "../support/keys.ts";
import { servePerron } from "../support/perron.ts";
import { addFeed, gtfs } from "../support/timetable.ts";
import { describeInChromium, inspect, SCREENS } from "./chromium.ts";

const KEY = keyFor("no visitor may see it");
const PUBLISHER = `Bahn & "Bus" <img src=x onerror=alert(1)> &lt;b&gt; ${"W".repeat(60)}`;

let demo: Awaited<ReturnType<typeof servePerron>>;
let hosted: typeof demo;
let dataDir: string;
let upstreamHost: string;
let upstreamRequests = 0;
const upstream = createServer((_, response) => {
  upstreamRequests++;
  response.writeHead(503).end();
});

beforeAll(async () => {
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  upstreamHost = `127.0.0.1:${upstream.address().port}`;
  const feed = gtfs({
    stops: { A: ["Ahorn", 51, 13], B: ["Birke", 51.1, 13] },
    trips: [["S1", 2, "A 08:00, B 08:20"]],
    feed_info: [{ feed_publisher_name: PUBLISHER, feed_publisher_url: "https://bahn.example", feed_lang: "de" }],
  });
  dataDir = await addFeed("valley", feed, { args: ["--realtime", `http://${upstreamHost}/live?key=${KEY}`] });
  upstreamRequests = 0;
  const env = {
    PERRON_SOURCES: "feeds,motis",
    PERRON_MOTIS_URL: `http://${upstreamHost}`,
    PERRON_API_KEYS: KEY,
    PERRON_PUBLIC_URL: "https://rail.example",
    PERRON_NOW: "2028-02-01T08:00Z",
  };
  [demo, hosted] = await Promise.all([servePerron({ args: ["--demo"] }), servePerron({ dataDir, env })]);
});
afterAll(() => Promise.all([demo?.stop(), hosted?.stop(), upstream.close()]));

async function visit({ url }, accept = "text/html") {
  const response = await fetch(new URL("/", url), { headers: { accept } });
  const html = await response.text();
  return { status: response.status, headers: response.headers, html, text: textOf({ html }) };
}

test("with no sign-in, it says what is covered, gives nothing private away and asks nobody", async () => {
  const { status, headers, html, text } = await visit(hosted);
  expect(status).toBe(200);
  expect(text).toMatch(/valley Timetable from 2027-01-01 to 2027-12-31\..* has a problem.*MOTIS.*OpenStreetMap/);
  expect(text).toMatch(/Sign-in Needed\..* API key\. Tickets Not sold here\./);
  expect(text).toContain('perron "https://rail.example/mcp" --header "Authorization: Bearer YOUR_KEY"');
  expect(text).not.toMatch(/demo|get_offers/i);
  for (const secret of [KEY, dataDir, upstreamHost, new URL(hosted.url).host]) expect(html).not.toContain(secret);
  expect(upstreamRequests).toBe(0);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; style-src 'sha256-/);
  expect(headers.get("x-frame-options")).toBe("DENY");
});

test.each([
  ["*/*", 200],
  ["text/event-stream", 405],
  ["application/json, text/event-stream", 405],
  ["text/event-stream, */*", 405],
  ["application/json", 405],
])("a caller who accepts %s gets %i", async (accept, status) => {
  expect((await visit(demo, accept)).status).toBe(status);
});

test("a server without feeds says so, and counts visits as it does other pages", async () => {
  const empty = await servePerron({ env: { PERRON_RATE_LIMITS: "pages=1" } });
  onTestFinished(() => empty.stop());
  expect((await visit(empty)).text).toContain("Nothing yet.");
  const { status, headers } = await visit(empty);
  expect([status, headers.get("retry-after")]).toEqual([429, expect.stringMatching(/^\d+$/)]);
  expect((await visit(empty, "text/event-stream")).status).toBe(405);
});

test("under another profile it still names the sources, and says that selling is a test", async () => {
  const env = { PERRON_PROFILE: "eurotrain,dvb", PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox" };
  const other = await servePerron({ dataDir, env });
  onTestFinished(() => other.stop());
  expect((await visit(other)).text).toMatch(/valley Timetable.*Test tickets only.*Profiles eurotrain, dvb/);
});

describeInChromium("the start page", (newPage) => {
  test.each([
    ["desktop", "light"],
    ["phone", "dark"],
  ])("of the demo, on a %s in %s, has settings that connect a client", async (screen, colorScheme) => {
    const page = await newPage({ ...SCREENS[screen], colorScheme });
    await page.goto(new URL("/", demo.url).href);
    await inspect(page, `start-demo-${screen}-${colorScheme}`);
    expect(await page.innerText("body")).toMatch(/^Demo: .*invented.*Not needed.*no money moves/s);

    const blocks = await page.locator("pre").allInnerTexts();
    const [cursor, vscode] = blocks.filter((text) => text.startsWith("{")).map((text) => JSON.parse(text));
    expect(vscode).toEqual({ servers: { perron: { type: "http", url: demo.url } } });
    const { client, close } = await connect(cursor.mcpServers.perron);
    const { tools } = await client.listTools().finally(close);
    expect(await page.locator("dt code").allInnerTexts()).toEqual(tools.map(({ name }) => name));

    const [, url, body] = /^curl "(\S+)" --json '(.*)'$/.exec(blocks.at(-1));
    const board = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body });
    expect((await board.json()).stop.name).toBe("Bern");
  });

  test.each([
    ["desktop", "dark"],
    ["phone", "light"],
  ])("of a hosted server, on a %s in %s, keeps a feed's words as text", async (screen, colorScheme) => {
    const page = await newPage({ ...SCREENS[screen], colorScheme });
    await page.goto(new URL("/", hosted.url).href);
    await inspect(page, `start-hosted-${screen}-${colorScheme}`);
    expect(await page.innerText("main")).toMatch(/Bahn & "Bus" .*W{60}/);
    expect(await page.locator("img, b, script").count()).toBe(0);
  });
});
