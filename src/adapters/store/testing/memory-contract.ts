import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { DAY, HOUR } from "../../../model/time.ts";
import { StoreAway } from "../../../ports/cache.ts";
import { lastingMemory } from "../lasting-memory.ts";
import { MAX_JOURNEYS, rotateMemoryKey } from "../sql-memory.ts";
import { closedAfterTest } from "./folder.ts";

export const [KEY, OTHER_KEY] = ["one", "another"].map((name) => `${name} key that is used by tests alone`);

/** `newPlace` gives a function from a data key to the same new database. */
export async function memoryIn(newPlace) {
  const under = await newPlace();
  const time = { now: 1000 * DAY };
  const log = { error: vi.fn() };
  const start = (key = KEY) => closedAfterTest(lastingMemory(under(key), () => time.now, log));
  async function inDatabase(work) {
    const { db } = await under(KEY).open();
    return work(db).finally(() => db.destroy());
  }
  const query = (text) => inDatabase(async (db) => (await sql.raw(text).execute(db)).rows);
  return { under, time, log, start, inDatabase, query };
}

export function memoryContract(newPlace) {
  const setUp = () => memoryIn(newPlace);

  test("a context is amended field by field, by several at once, and is one person's alone", async () => {
    const { start } = await setUp();
    const [one, other] = [start(), start()];
    await one.amendContext("ann", { home: { id: "A" }, work: "B", bike: true });
    await Promise.all([one.amendContext("ann", { work: null }), one.amendContext("ann", { bike: false })]);
    await other.amendContext("ann", { passes: ["ga"], home: undefined });
    expect(await one.context("ann")).toEqual({ home: { id: "A" }, bike: false, passes: ["ga"] });
    expect(await other.context("bob")).toBeUndefined();
  });

  test("a context is erased after a year without use, and a journey when it expires", async () => {
    const { start, time, query } = await setUp();
    const memory = start();
    for (const person of ["used", "idle"]) await memory.amendContext(person, { wheelchair: true });
    await memory.keepJourney("used", "j", "kept", time.now + 364 * DAY + HOUR);
    time.now += 364 * DAY;
    expect([await memory.context("used"), await memory.journey("used", "j")]).toEqual([{ wheelchair: true }, "kept"]);
    time.now += DAY;
    expect([await memory.context("idle"), await memory.journey("used", "j")]).toEqual([undefined, undefined]);
    await memory.tidy();
    expect(await query("select id from contexts union select id from journeys")).toHaveLength(1);
    expect(await memory.context("used")).toEqual({ wheelchair: true });
  });

  test("whoever keeps too many journeys loses their own oldest, and nobody else's", async () => {
    const { start, time, query } = await setUp();
    const memory = start();
    const keep = (person, key) => memory.keepJourney(person, key, key, time.now + DAY);
    await Promise.all([keep("quiet", "first"), keep("greedy", "first")]);
    time.now++;
    await Promise.all(Array.from({ length: MAX_JOURNEYS }, (_, index) => keep("greedy", `${index}`)));
    const found = [memory.journey("quiet", "first"), memory.journey("greedy", "first"), memory.journey("greedy", "0")];
    expect(await Promise.all(found)).toEqual(["first", undefined, "0"]);
    expect(await query("select id from journeys")).toHaveLength(MAX_JOURNEYS + 1);
  });

  test("a row that was moved to another person is not taken for no context, and can be erased", async () => {
    const { start, time, query } = await setUp();
    const memory = start();
    await memory.amendContext("bob", { bike: true });
    await memory.keepJourney("ann", "j", "kept", time.now + DAY);
    await query("update contexts set person = (select person from journeys)");
    await expect(memory.context("ann")).rejects.toThrow(StoreAway);
    await memory.forget("ann");
    expect(await query("select id from contexts union select id from journeys")).toEqual([]);
  });

  test("another key opens nothing, which matters only once there is a context", async () => {
    const { start, time, log } = await setUp();
    await start().keepJourney("ann", "j", "kept", time.now + DAY);
    expect(await start(OTHER_KEY).context("ann")).toBeUndefined();
    await start().amendContext("ann", { wheelchair: true });
    await expect(start(OTHER_KEY).context("ann")).rejects.toThrow(/does not open with this key/);
    expect(log.error).toHaveBeenCalledOnce();
  });

  test("a new key takes everything along, also when the rotation is repeated", async () => {
    const { start, time, inDatabase } = await setUp();
    await start().amendContext("ann", { wheelchair: true });
    await start().keepJourney("ann", "j", "kept", time.now + DAY);
    const before = start();
    await before.context("ann");
    for (const _ of [1, 2]) await inDatabase((db) => rotateMemoryKey(db, KEY, OTHER_KEY));
    const after = start(OTHER_KEY);
    expect([await after.context("ann"), await after.journey("ann", "j")]).toEqual([{ wheelchair: true }, "kept"]);
    await expect(before.context("ann")).rejects.toThrow(StoreAway);
  });

  test("what a newer release wrote is refused", async () => {
    const { start, query } = await setUp();
    await start().amendContext("ann", { wheelchair: true });
    await query("insert into kysely_migration values ('999_later', '2099-01-01T00:00:00.000Z')");
    await expect(start().context("ann")).rejects.toThrow(/newer release/);
  });
}
