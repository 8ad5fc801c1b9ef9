import { expect, test } from "vitest";
import { memoryCache } from "../adapters/store/memory-cache.ts";
import { inWords } from "../mcp/testing/in-words.ts";
import { DAY, HOUR } from "../model/time.ts";
import { followable, keep, recall } from "./handles.ts";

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

const ref = { source: "feeds", key: "run", mark: "as it was" };
const tripId = async (ports, ends, caller = {}, run = ref) =>
  (await followable({ ref: run }, ends, ports, caller)).tripId;

test("a run has one id for one user, and another once its timetable has changed", async () => {
  const ports = setUp();
  const id = await tripId(ports, HOUR);
  expect(id).toMatch(/^t_[0-9a-z]{12}$/);
  expect(await tripId(ports, 2 * HOUR)).toBe(id);
  expect(await tripId(ports, HOUR, { user: "ann" })).not.toBe(id);
  expect(await tripId(ports, HOUR, {}, { ...ref, mark: "retimed" })).not.toBe(id);
  expect(await recall("trip", id, ports, {})).toEqual(ref);
});

test("meeting a run again never shortens the life of its id", async () => {
  const ports = setUp();
  const id = await tripId(ports, DAY + 9 * HOUR);
  await tripId(ports, DAY + HOUR);
  await tripId(ports, DAY - HOUR);
  ports.now = 2 * DAY + 9 * HOUR - 1;
  expect(await recall("trip", id, ports, {})).toEqual(ref);
});

test("the id of a run long past lasts six hours from its latest use, also after it was dropped", async () => {
  const ports = setUp();
  const id = await tripId(ports, -900 * DAY);
  for (const hours of [5, 20]) {
    ports.now = hours * HOUR;
    await tripId(ports, -900 * DAY);
    ports.now += 6 * HOUR - 1;
    expect(await recall("trip", id, ports, {})).toEqual(ref);
  }
});
