import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { download } from "./download.ts";
import { serve } from "./testing/loopback.ts";

const folder = mkdtempSync(join(tmpdir(), "perron-download-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function get(url, options = {}) {
  const path = join(folder, "file");
  await download(new URL(url), path, { userAgent: "perron/test", maxBytes: 1000, stallMs: 30_000, ...options });
  return readFileSync(path, "utf8");
}

test("follows a redirect, says who asks, and reports progress", async () => {
  const base = await serve((request, response) => {
    if (request.url === "/latest?key=1") response.writeHead(302, { location: "/file" }).end();
    else response.end(`${request.url} ${request.headers["user-agent"]}`);
  });
  const fractions = [];
  expect(await get(`${base}/latest?key=1`, { onProgress: (_, part) => fractions.push(part) })).toBe(
    "/file perron/test",
  );
  expect(fractions.at(-1)).toBe(1);
});

test("sends a URL's credentials to its own server alone", async () => {
  const other = await serve((request, response) => response.end(request.headers.authorization ?? "none"));
  let seen: string | undefined;
  const base = await serve((request, response) => {
    seen = request.headers.authorization;
    response.writeHead(302, { location: other }).end();
  });
  expect(await get(base.replace("//", "//me:p%40ss@"))).toBe("none");
  expect(seen).toBe(`Basic ${btoa("me:p@ss")}`);
});

const gzip = { "content-encoding": "gzip" };
test.each([
  ["a refused key", /HTTP 403.*key/, (response) => response.writeHead(403).end("<html>")],
  ["a missing file", /HTTP 404/, (response) => response.writeHead(404).end()],
  ["an outage", /HTTP 503.*later/, (response) => response.writeHead(503).end()],
  ["an announced excess", /limit/, (response) => response.writeHead(200, { "content-length": 1001 }).flushHeaders()],
  ["an unannounced excess", /limit/, (response) => response.write("x".repeat(1001))],
  ["a compressed excess", /limit/, (response) => response.writeHead(200, gzip).end(gzipSync("x".repeat(1001)))],
  ["a cut connection", /broke off/, (response) => response.write("x", () => response.destroy())],
  ["a loop", /redirects/, (response) => response.writeHead(302, { location: "/?key=secret" }).end()],
  ["silence", /nothing arrived/, () => {}, { stallMs: 50 }],
  ["a stall", /nothing arrived/, (response) => response.write("x"), { stallMs: 50 }],
])("explains %s and keeps the key to itself", async (_, message, answer, options = {}) => {
  const base = await serve((_request, response) => answer(response));
  const error = await get(`${base.replace("//", "//me:secret@")}/feed.zip?key=secret`, options).catch((e) => e);
  expect(error).toMatchObject({ name: "PerronError", message: expect.stringMatching(message) });
  expect(error.message).toContain(`${base}/feed.zip`);
  expect(inspect(error)).not.toContain("secret");
});
