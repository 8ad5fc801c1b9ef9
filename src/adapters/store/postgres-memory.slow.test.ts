import { expect, onTestFinished, test } from "vitest";
import { describeWithPostgres } from "../../../test/support/postgres.ts";
import { StoreAway } from "../../ports/cache.ts";
import { succeeding } from "./lasting-memory.ts";
import { memoryInPostgres } from "./postgres-memory.ts";
import { memoryInSqlite } from "./sqlite-memory.ts";
import { testFolder } from "./testing/folder.ts";
import { memoryContract, memoryIn } from "./testing/memory-contract.ts";

describeWithPostgres("in PostgreSQL", (postgres) => {
  async function newPlace() {
    const url = await postgres.newDatabase();
    return (key) => memoryInPostgres({ url, schema: "perron_memory" }, key);
  }
  memoryContract(newPlace);

  test("takes over what the data folder held, which then holds it no more", async () => {
    const folder = testFolder();
    const earlier = (await memoryIn(() => (key) => memoryInSqlite(folder, key))).start();
    const { start, time } = await memoryIn(newPlace);
    await earlier.amendContext("ann", { wheelchair: true });
    await earlier.keepJourney("ann", "j", "kept", time.now + 1);
    const memory = succeeding(earlier, start());
    expect([await memory.context("ann"), await memory.journey("ann", "j")]).toEqual([{ wheelchair: true }, "kept"]);
    expect([await start().context("ann"), await earlier.context("ann")]).toEqual([{ wheelchair: true }, undefined]);
    await memory.forget("ann");
    expect([await memory.context("ann"), await memory.journey("ann", "j")]).toEqual([undefined, undefined]);
  });

  test("an outage is not taken for an empty memory, and passes", async () => {
    const { start } = await memoryIn(newPlace);
    const running = start();
    await running.amendContext("ann", { wheelchair: true });
    await postgres.stop({ crash: true });
    onTestFinished(postgres.start);
    const both = [running, start()];
    for (const memory of both) await expect(memory.context("ann")).rejects.toThrow(StoreAway);
    await postgres.start();
    for (const memory of both) expect(await memory.context("ann")).toEqual({ wheelchair: true });
  });
});
