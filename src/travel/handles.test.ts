import { expect, test } from "vitest";
import { memoryCache } from "../adapters/store/memory-cache.ts";
import { inWords } from "../mcp/testing/in-words.ts";
import { DAY, HOUR } from "../model/time.ts";
import { keep, recall } from "./handles.ts";

function setUp() {
  const ports = { now: 0, clock: () => ports.now };
  ports.cache = memoryCache(ports.clock);
  return ports;
}

test("a handle is short, new each time, and read through stray spaces and quotes", async () => {
  const ports = setUp();
  const handle = await keep("journey", "kept", ports, {});
  expect(handle).toMatch(/^j_[0-9a-z]{12}$/);
  expect(await keep("journey", "kept", ports, {})).not.toBe(handle);
  expect(await recall("journey", ` "${handle}"\n`, ports, {})).toBe("kept");
});

test.each([
  ["until a day after the journey arrives", 10 * DAY, 11 * DAY],
  ["for six hours if the journey is long past", -900 * DAY, 6 * HOUR],
])("a handle lasts %s", async (_, arrives, expires) => {
  const ports = setUp();
  const handle = await keep("journey", "kept", ports, {}, arrives);
  ports.now = expires - 1;
  expect(await recall("journey", handle, ports, {})).toBe("kept");
  ports.now = expires;
  await expect(inWords(recall("journey", handle, ports, {}))).rejects.toThrow(
    "has expired. Call check_journey with its `legs`",
  );
});

test("a handle of one kind is no handle of another", async () => {
  const ports = setUp();
  const handle = await keep("boardCursor", "kept", ports, {});
  await expect(inWords(recall("planCursor", handle, ports, {}))).rejects.toThrow("is not one for this tool");
});

test("of what an earlier release cached, a journey is recalled, and a cursor of another shape is not", async () => {
  const ports = setUp();
  await Promise.all(["j_1", "pc_1"].map((handle) => ports.cache.set(`handle:1:${handle}`, "kept", HOUR)));
  expect(await recall("journey", "j_1", ports, {})).toBe("kept");
  await expect(recall("planCursor", "pc_1", ports, {})).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test.each(["journey", "trip", "planCursor", "boardCursor"])("another's %s looks like an unknown one", async (kind) => {
  const ports = setUp();
  const handle = await keep(kind, "kept", ports, { subject: "ann" });
  const refusal = (caller, cache = ports.cache) =>
    recall(kind, handle, { ...ports, cache }, caller).catch((error) => error);
  const unknown = await refusal({ subject: "ann" }, memoryCache(ports.clock));
  expect(unknown).toMatchObject({ code: "NOT_FOUND" });
  expect([await refusal({ subject: "bob" }), await refusal({})]).toEqual([unknown, unknown]);
  expect(await recall(kind, handle, ports, { subject: "ann" })).toBe("kept");
});
