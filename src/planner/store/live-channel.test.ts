import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../adapters/http/testing/loopback.ts";
import { openFeedStore } from "./feed-store.ts";
import { liveChannel, MAX_MESSAGE_BYTES } from "./live-channel.ts";
import { fetchZip } from "./origin.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

const read = async (channel, signal = new AbortController().signal) =>
  Buffer.from(await channel.read(signal)).toString();
const echoKey = (request, response) => response.end(request.headers["x-key"] ?? "none");
const keyed = (origin) => liveChannel({ origin, headers: { "x-key": "secret" } }, "perron/test");

async function setUp() {
  const home = fs.mkdtempSync(join(tmpdir(), "perron-live-"));
  onTestFinished(() => fs.rmSync(home, { recursive: true }));
  const zip = join(home, "city.zip");
  fs.writeFileSync(zip, await zipped(smallFeed()));
  const store = openFeedStore({ dataDir: home, userAgent: "perron/test" });
  const messages = async () => Promise.all((await store.current()).feeds[0].realtime.map((channel) => read(channel)));
  return { home, zip, store, messages };
}

test("live origins are stored privately, shown without keys, and not read until asked", async () => {
  const { home, zip, store, messages } = await setUp();
  let requests = 0;
  const base = await serve((request, response) => {
    requests++;
    echoKey(request, response);
  });
  const file = join(home, "alerts.pb");
  const { feed } = await store.add(zip, { realtime: [`${base}/rt`, file], realtimeHeaders: [" X-Key :secret "] });
  expect(feed.realtime).toEqual([
    { origin: `${base}/rt`, headers: 1, missing: false },
    { origin: file, headers: 0, missing: true },
  ]);
  expect(fs.statSync(join(home, "feeds/feeds.json")).mode & 0o077).toBe(0);
  await store.current();
  expect(requests).toBe(0);
  fs.writeFileSync(file, "alerts");
  expect(await messages()).toEqual(["secret", "alerts"]);

  await store.add(zip, { realtime: [`${base}/rt?key=secret`, "me:secret@example.org/rt?key=secret"] });
  expect(inspect(await store.list(), { depth: 5 })).not.toContain("secret");
});

test("replacing a feed keeps what is not given anew, and a key stays with its server", async () => {
  const { zip, store, messages } = await setUp();
  const [base, other] = [await serve(echoKey), await serve(echoKey)];
  await store.add(zip, { realtime: [base], realtimeHeaders: ["X-Key: old"] });
  await store.update("city");
  await store.add(zip);
  expect(await messages()).toEqual(["old"]);
  await store.add(zip, { realtimeHeaders: ["X-Key: new"] });
  expect(await messages()).toEqual(["new"]);
  await store.add(zip, { realtime: [`${base}/v2`, other] });
  expect(await messages()).toEqual(["new", "none"]);
});

test.each([
  [{ realtime: ["http://127.0.0.1/"], realtimeHeaders: ["secret"] }, /"Name: value"/],
  [{ realtime: ["http://127.0.0.1/"], realtimeHeaders: ["A: secret\r\nB: 1"] }, /"Name: value"/],
  [{ realtime: ["updates.pb"], realtimeHeaders: ["A: secret"] }, /no URL/],
  [{ realtime: [" "] }, /--realtime is empty/],
  [{ realtime: ["ftp://127.0.0.1/?secret"] }, /http or https/],
])("refuses %j", async (options, message) => {
  const { zip, store } = await setUp();
  const error = await store.add(zip, options).catch((error) => error);
  expect(error.message).toMatch(message);
  expect(inspect(error)).not.toContain("secret");
  expect(await store.list()).toEqual([]);
});

test("a header follows a redirect on its own server only", async () => {
  const other = await serve(echoKey);
  const base = await serve((request, response) => {
    const location = { "/near": "/", "/far": other }[request.url];
    return location ? response.writeHead(307, { location }).end() : echoKey(request, response);
  });
  expect(await read(keyed(`${base}/near`))).toBe("secret");
  expect(await read(keyed(`${base}/far`))).toBe("none");
});

const tooLarge = "it is larger than 64 MB";
const excess = MAX_MESSAGE_BYTES + 1;
test.each([
  ["it answered with HTTP 503", (response) => response.writeHead(503).end("secret")],
  [tooLarge, (response) => response.writeHead(200, { "content-length": excess }).flushHeaders()],
  [tooLarge, (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(excess)))],
  ["the connection broke off", (response) => response.write("x", () => response.destroy())],
  ["it redirects without end", (response) => response.writeHead(302, { location: "/?secret" }).end()],
  ["it did not answer in time", (_response, asking) => asking.abort()],
])("a URL fails with: %s", async (message, answer) => {
  const asking = new AbortController();
  const base = await serve((_request, response) => answer(response, asking));
  const error = await read(keyed(`${base}/?secret`), asking.signal).catch((error) => error);
  expect(error).toMatchObject({ name: "PerronError", message });
  expect(inspect(error)).not.toContain("secret");
});

test("a file fails without naming its path", async () => {
  const { home, zip } = await setUp();
  fs.truncateSync(zip, excess);
  await expect(read(keyed(zip))).rejects.toMatchObject({ message: tooLarge });
  await expect(read(keyed(home))).rejects.toMatchObject({ message: "it is not a file" });
  await expect(read(keyed(join(home, "gone")))).rejects.toMatchObject({ message: "its file is missing" });
});

test("a publisher that wants its clients named gets Perron's name or the operator's own, and no other does", async () => {
  const { home } = await setUp();
  const sent = [];
  vi.stubGlobal("fetch", async (_, { headers: { "user-agent": __, ...headers } }) => {
    sent.push(headers);
    return new Response("PK");
  });
  onTestFinished(() => vi.unstubAllGlobals());
  const origin = "https://api.entur.io/updates";
  const own = { "et-client-name": "acme-trips" };
  for (const live of [{ origin }, { origin, headers: own }, { origin: "https://centur.io/updates" }])
    await read(liveChannel(live, "perron/test"));
  await fetchZip("https://rata.digitraffic.fi/gtfs.zip", join(home, "new.zip"), { userAgent: "perron/test" }).catch(
    () => {},
  );
  expect(sent).toEqual([{ "et-client-name": "perron-mcp" }, own, {}, { "digitraffic-user": "perron-mcp" }]);
});
