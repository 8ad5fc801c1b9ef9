import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { lastingPages } from "./lasting-pages.ts";

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "perron-ports-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function start(folder, name) {
  const log = { warn: vi.fn(), error: vi.fn() };
  const site = lastingPages({ folder, pages: async () => new Response(name), log });
  site.resume();
  onTestFinished(site.stop);
  return { ...site, log };
}

const answerAt = async (origin) => (await fetch(`${origin}/booking/x`, { headers: { connection: "close" } })).text();

test("nothing is served or stored before a link is needed, and from then on the port stays", async () => {
  const folder = newFolder();
  await start(folder, "idle").stop();
  expect(readdirSync(folder)).toEqual([]);
  const first = start(folder, "first");
  const [origin, same] = await Promise.all([first.origin(), first.origin()]);
  await first.stop();
  expect([same, await start(folder, "second").origin(), await answerAt(origin)]).toEqual([origin, origin, "second"]);
});

test.each([
  ["ended", ""],
  ["crashed, and its id is ours now", String(process.pid)],
])("no link leads to a program that took the port after Perron %s, and the old ones return", async (_, holder) => {
  const folder = newFolder();
  const listener = vi.fn();
  const other = createServer(listener).listen(0, "127.0.0.1");
  await once(other, "listening");
  const { port } = other.address();
  writeFileSync(join(folder, String(port)), holder);

  const site = start(folder, "perron");
  const origin = await site.origin();
  expect([origin.endsWith(`:${port}`), await answerAt(origin)]).toEqual([false, "perron"]);
  expect([listener.mock.calls.length, site.log.warn.mock.calls.length]).toEqual([0, 1]);
  await once(other.close(), "close");
  await vi.waitFor(async () => expect(await answerAt(`http://127.0.0.1:${port}`)).toBe("perron"), 5000);
});
