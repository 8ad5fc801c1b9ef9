import { chmodSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { fakeIssuer } from "./fakes/issuer.ts";
import { connect } from "./support/client.ts";
import { runPerron, servePerron } from "./support/perron.ts";
import { DATA_KEY, describeWithPostgres } from "./support/postgres.ts";
import { describeWithRedis, startRedis } from "./support/redis.ts";
import { scratchFolder } from "./support/scratch.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const [TUESDAY, SATURDAY, MONDAY] = ["01T05:30", "05T05:30", "07T05:30"].map((day) => `2027-06-${day}:00Z`);
const NEW_KEY = "f41b9c07e6d2a8355c90be17d3a64f28";
const API_KEY = "8e3b6d15f9a2c470db81e5f63a9c027b";
const TRIP = { from: "Aalen", to: "Ulm" };
const FEED = gtfs({
  stops: { A: ["Aalen", 48.84, 10.1, { wheelchair_boarding: 1 }], B: ["Ulm", 48.4, 9.98, { wheelchair_boarding: 1 }] },
  trips: [
    ["STAIRS", 106, "A 08:00, B 08:50", { wheelchair_accessible: 2 }],
    ["LEVEL", 106, "A 08:30, B 09:20", { wheelchair_accessible: 1 }],
  ],
});

const firstLine = async ({ ask }) => (await ask("plan_journey", TRIP)).journeys[0].legs[0].line;

async function installation(settings = {}, under = []) {
  const dataDir = await addFeed("t", FEED);
  const launch = (env = {}) => ({
    dataDir,
    under,
    env: { PERRON_SOURCES: "feeds", PERRON_NOW: TUESDAY, ...settings, ...env },
  });
  /** One stdio process, for as long as the work takes. */
  async function chat(work, env = {}) {
    const client = await connect(launch(env));
    return work(client).finally(client.close);
  }
  const saveWheelchair = (env) => chat(({ ask }) => ask("set_context", { wheelchair: true }), env);
  const run = (args, env) => runPerron(args, launch(env));
  return { dataDir, folder: join(dataDir, "memory", "real"), launch, chat, saveWheelchair, run };
}

function lastsOverStdio(settings) {
  test("a journey planned on Tuesday is checked on Saturday, under a new data key, with the saved context", async () => {
    const given = await settings();
    const { chat, run } = await installation(given);
    const journey_id = await chat(async ({ ask }) => {
      await ask("set_context", { home: "Aalen", here: "Ulm", wheelchair: true });
      return (await ask("plan_journey", { from: "home", to: "Ulm", time: "saturday 07:45" })).journeys[0].id;
    });
    const rotation = await run(["orders", "rotate-key"], { PERRON_NEW_DATA_KEY: NEW_KEY });
    expect(rotation).toMatchObject({ code: 0, stdout: expect.stringContaining("saved contexts and journeys anew") });
    const key = given.PERRON_DATA_KEY && { PERRON_DATA_KEY: NEW_KEY };
    expect((await run(["doctor"], key)).stdout).toMatch(/ok +memory .*opens with its key. Contexts: 1/);

    const onSaturday = async ({ ask }) => {
      expect((await ask("check_journey", { journey_id })).journey.legs[0].line).toBe("LEVEL");
      expect(Object.keys((await ask("set_context")).context)).toEqual(["home", "wheelchair"]);
    };
    await chat(onSaturday, { ...key, PERRON_NOW: SATURDAY });
    const onMonday = ({ ask }) => expect(ask("check_journey", { journey_id })).rejects.toThrow("NOT_FOUND");
    await chat(onMonday, { ...key, PERRON_NOW: MONDAY });
  });
}

describe("in SQLite", () => lastsOverStdio(async () => ({})));
describeWithPostgres("in PostgreSQL", (postgres) =>
  lastsOverStdio(async () => ({ PERRON_DATABASE_URL: await postgres.newDatabase(), PERRON_DATA_KEY: DATA_KEY })),
);

test("processes that start together on a new data folder lose nothing of one another's", async () => {
  const { chat } = await installation();
  const fields = [{ home: "Aalen" }, { work: "Ulm" }, { wheelchair: true }, { language: "de" }];
  await Promise.all(fields.map((field) => chat(({ ask }) => ask("set_context", field))));
  const { context } = await chat(({ ask }) => ask("set_context"));
  expect(Object.keys(context)).toEqual(fields.flatMap(Object.keys));
});

test("the terminal applies the saved context and stores no journey; the demo has a memory of its own", async () => {
  const { chat, run, saveWheelchair } = await installation();
  await saveWheelchair();
  expect(JSON.parse((await run(["plan", "Aalen", "Ulm", "--json"])).stdout).journeys[0].legs[0].line).toBe("LEVEL");
  expect((await run(["doctor"])).stdout).toContain("Contexts: 1. Journeys: 0.");
  expect((await chat(({ ask }) => ask("set_context"), { PERRON_DEMO: "1" })).context).toEqual({});
});

test("with PERRON_REMEMBER=false, and through the dvb profile, nothing is stored", async () => {
  const { chat, dataDir } = await installation();
  const before = readdirSync(dataDir);
  async function withoutMemory(client) {
    await client.ask("set_context", { wheelchair: true });
    expect(await firstLine(client)).toBe("LEVEL");
  }
  await chat(withoutMemory, { PERRON_REMEMBER: "false" });
  async function inDvb({ ask }) {
    await ask("set_origin", { origin: "Aalen" });
    expect(JSON.stringify(await ask("get_route_details", { origin: "Aalen", destination: "Ulm" }))).toContain("STAIRS");
  }
  for (const PERRON_PROFILE of ["dvb", "dvb,perron"]) await chat(inDvb, { PERRON_PROFILE });
  expect(readdirSync(dataDir)).toEqual(before);
});

test("what was stored is erased by clear: all, also with PERRON_REMEMBER=false", async () => {
  const { chat, saveWheelchair } = await installation();
  await saveWheelchair();
  await chat(({ ask }) => ask("set_context", { clear: ["all"] }), { PERRON_REMEMBER: "false" });
  expect((await chat(({ ask }) => ask("set_context"))).context).toEqual({});
});

test("doctor names a key file that is still needed beside the setting, until the key is rotated", async () => {
  const { chat, run, folder, saveWheelchair } = await installation();
  await saveWheelchair();
  const env = { PERRON_DATA_KEY: NEW_KEY };
  expect((await run(["doctor"], env)).stdout).toMatch(/warning +memory .*data\.key, so a backup needs/);
  await run(["orders", "rotate-key"], { ...env, PERRON_NEW_DATA_KEY: NEW_KEY });
  expect(readdirSync(folder)).not.toContain("data.key");
  expect(await chat(firstLine, env)).toBe("LEVEL");
});

test("a context whose key is gone stops a plan and fails doctor", async () => {
  const { chat, run, folder, saveWheelchair } = await installation();
  await saveWheelchair();
  rmSync(join(folder, "data.key"));
  await expect(chat(firstLine)).rejects.toThrow(/^SERVICE_UNAVAILABLE.*nothing was planned/);
  expect(await run(["doctor"])).toMatchObject({ code: 1, stdout: expect.stringMatching(/memory .*key is missing/) });
});

describe.skipIf(process.platform === "win32")("a folder that cannot be written to", () => {
  // Root may write anywhere, unless it gives that up.
  const under = process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];
  function protect(folder) {
    chmodSync(folder, 0o500);
    onTestFinished(() => chmodSync(folder, 0o700));
  }

  test("keeps the context for the session, and says so", async () => {
    const { chat, dataDir } = await installation({}, under);
    protect(dataDir);
    await chat(async (client) => {
      expect((await client.call("set_context", { wheelchair: true })).content[0].text).toContain("for this session");
      expect(await firstLine(client)).toBe("LEVEL");
    });
  });

  test("still gives the context that it holds, and refuses to change it", async () => {
    const { chat, run, folder, saveWheelchair } = await installation({}, under);
    await saveWheelchair();
    protect(folder);
    await chat(async ({ ask }) => {
      const [{ id, legs }] = (await ask("plan_journey", TRIP)).journeys;
      expect([legs[0].line, (await ask("check_journey", { journey_id: id })).journey.id]).toEqual(["LEVEL", id]);
      await expect(ask("set_context", { clear: ["all"] })).rejects.toThrow("may not have been saved");
    });
    expect((await run(["doctor"])).stdout).toMatch(/warning +memory .*cannot be written to/);
  });
});

/** Gives the function that starts a server and signs the same person in there. */
async function servers(settings) {
  const issuer = await fakeIssuer();
  onTestFinished(issuer.close);
  const audience = "https://perron.example/mcp";
  return async (launch) => {
    const env = { ...launch.env, ...issuer.settings, PERRON_OAUTH_AUDIENCE: audience, ...settings };
    const server = await servePerron({ ...launch, env });
    const client = await connect({ url: server.url, token: await issuer.token(audience) });
    onTestFinished(() => client.close().then(() => server.stop()));
    return { ...client, stop: server.stop };
  };
}

test("a signed-in traveller's plan stays step-free after the server is killed", async () => {
  const [{ launch, chat }, serve] = await Promise.all([installation(), servers()]);
  const first = await serve(launch());
  await first.ask("set_context", { wheelchair: true });
  await first.stop("SIGKILL");
  expect(await firstLine(await serve(launch()))).toBe("LEVEL");
  expect(await chat(firstLine)).toBe("STAIRS");
});

describeWithRedis("two instances with Redis", () => {
  async function withRedis(settings) {
    const redis = await startRedis(["--rdbcompression", "no"]);
    const client = new Redis(redis.url);
    onTestFinished(async () => {
      client.disconnect();
      await redis.close();
    });
    return { client, serve: await servers({ ...settings, PERRON_REDIS_URL: redis.url }) };
  }

  test("share contexts, journeys, cursors and offers, none of which is there in the clear", async () => {
    const { client, serve } = await withRedis();
    const [one, other] = await Promise.all([1, 2].map(() => serve({ args: ["--demo"], dataDir: scratchFolder() })));
    await one.ask("set_context", { home: "47.37581,8.53712", here: "Bern", wheelchair: false });
    const { journeys, cursor } = await other.ask("plan_journey", { from: "home", to: "here", time: "tomorrow 10:00" });
    await one.ask("plan_journey", { cursor });
    const { offers } = await one.ask("get_offers", { journey_id: journeys[0].id });
    await other.ask("get_offer_terms", { offer_id: offers[0].id });

    const keys = await client.keys("*");
    const all = Buffer.concat([
      Buffer.from(keys.join()),
      ...(await Promise.all(keys.map((key) => client.dumpBuffer(key)))),
    ]);
    expect(keys.length).toBeGreaterThan(10);
    expect(all.toString("latin1")).not.toMatch(new RegExp(`47\\.37581|"Bern|wheelchair|${journeys[0].id}`));
  });

  test.each([2025, 2026])("one caller's large searches push out only their own ids, in %s", async (revision) => {
    const redis = await startRedis(["--maxmemory", "4mb", "--maxmemory-policy", "volatile-lru"]);
    onTestFinished(redis.close);
    const env = { PERRON_REDIS_URL: redis.url, PERRON_API_KEYS: `${NEW_KEY},${API_KEY}` };
    const [one, other] = await Promise.all([1, 2].map(() => servePerron({ args: ["--demo"], env })));
    onTestFinished(() => Promise.all([one.stop(), other.stop()]));
    async function as(token, { url }) {
      const client = await connect({ url, token, revision });
      onTestFinished(client.close);
      return client;
    }
    const trip = { from: "Zürich HB", to: "Bern", time: "tomorrow 06:00" };
    const [quiet, greedy] = [await as(NEW_KEY, one), await as(API_KEY, one)];
    const { offers, journeys } = await quiet.ask("get_offers", trip);
    const [oldest] = (await greedy.ask("plan_journey", trip)).journeys;
    for (let search = 0; search < 80; search++) await greedy.ask("plan_journey", { ...trip, limit: 10 });

    // At the other instance, which has no copies of its own.
    const [quietThere, greedyThere] = [await as(NEW_KEY, other), await as(API_KEY, other)];
    await expect(greedyThere.ask("check_journey", { journey_id: oldest.id })).rejects.toThrow("NOT_FOUND");
    await quietThere.ask("check_journey", { journey_id: journeys[0].id });
    await quietThere.ask("get_offer_terms", { offer_id: offers[0].id });
  });

  describeWithPostgres("and PostgreSQL", (postgres) => {
    test("keep a wheelchair and a journey when Redis is emptied", async () => {
      const { client, serve } = await withRedis({
        PERRON_DATABASE_URL: await postgres.newDatabase(),
        PERRON_DATA_KEY: DATA_KEY,
      });
      const [one, other] = await Promise.all([1, 2].map(async () => serve((await installation()).launch())));
      await one.ask("set_context", { wheelchair: true });
      const [{ id }] = (await one.ask("plan_journey", TRIP)).journeys;
      await client.flushall();
      expect(await firstLine(other)).toBe("LEVEL");
      expect((await other.ask("check_journey", { journey_id: id })).journey.id).toBe(id);
    });
  });
});
