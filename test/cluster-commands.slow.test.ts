import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { redisChecks } from "../src/app/doctor/storage.ts";
import { runPerron, startPerron } from "./support/perron.ts";
import { describeWithRedis, startRedis } from "./support/redis.ts";

const BOARD = { name: "get_departures", arguments: { stop: "Zürich HB" } };
const HELLO = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };

describeWithRedis("with PERRON_REDIS_URL", () => {
  let redis: Awaited<ReturnType<typeof startRedis>>;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis?.close());

  const examine = async (redisUrl, access = {}) =>
    (await redisChecks({ redisUrl, access, booking: {} })[0].run()).map(({ verdict, text }) => `${verdict}: ${text}`);

  test.for([
    ["answers", "start", "start"],
    ["hangs", "freeze", "thaw"],
    ["is stopped", "stop", "start"],
  ])("a command and a stdio server answer and exit while Redis %s", async ([, fail, mend]) => {
    await redis[fail]();
    onTestFinished(redis[mend]);
    const env = { PERRON_REDIS_URL: redis.url };
    const stdio = startPerron({ args: ["--demo"], env });
    onTestFinished(() => stdio.child.kill("SIGKILL"));
    async function ask(id, method, params) {
      stdio.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
      return JSON.parse((await stdio.printed(new RegExp(`^.*"id":${id}[,}].*\n`, "m")))[0]).result;
    }
    await ask(1, "initialize", HELLO);
    const saved = await ask(2, "tools/call", { name: "set_context", arguments: { wheelchair: true } });
    expect(saved.structuredContent.context).toEqual({ wheelchair: true });
    expect((await ask(3, "tools/call", BOARD)).isError).toBeFalsy();
    stdio.child.stdin.end();

    const ends = await Promise.all([stdio.ended, runPerron(["board", "Zürich HB", "--demo"], { env })]);
    expect(ends.map(({ code }) => code)).toEqual([0, 0]);
  });

  test("the doctor names a wrong password and risky settings, and shows no secret", async () => {
    const settings = ["--requirepass", "right-word", "--appendonly", "yes", "--maxmemory", "32mb"];
    const guarded = await startRedis([...settings, "--maxmemory-policy", "volatile-lru"]);
    onTestFinished(guarded.close);
    const withPassword = (password) => guarded.url.replace("//", `//:${password}@`);
    const [refusal] = await examine(withPassword("wrong-word"));
    expect(refusal).toMatch(/^failed: .*WRONGPASS/);
    expect(refusal).not.toContain("wrong-word");
    const ok = expect.stringMatching(/^ok/);
    expect(await examine(withPassword("right-word"))).toEqual([
      ok,
      expect.stringMatching(/^warning: It writes to disk/),
    ]);
    expect(await examine(redis.url)).toEqual([ok, expect.stringMatching(/^warning: It makes no room/)]);
    expect(await examine(redis.url, { issuer: "https://id.example" })).toContainEqual(
      expect.stringMatching(/^warning: .*Set PERRON_DATA_KEY/),
    );
  });
});
