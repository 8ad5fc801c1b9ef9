import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect } from "../support/client.ts";
import { servePerron } from "../support/perron.ts";
import { messagesOf, post, post2026, rpc, toolCall } from "../support/rpc.ts";
import { FAST_FORWARD, fastForward, subscriber } from "../support/subscriber.ts";
import { at, dresden, textOf } from "./dvb-support.ts";

let city: Awaited<ReturnType<typeof dresden>>;
let forward: () => Promise<number>;
let server: Awaited<ReturnType<typeof servePerron>>;
beforeAll(async () => {
  city = await dresden();
  server = await servePerron({ args: ["--profile", "dvb,perron"], env: { ...city.launch.env, ...FAST_FORWARD } });
  forward = await fastForward({ log: () => server.output.stderr });
});
afterAll(() => Promise.all([server.stop(), city.fake.close()]));

async function client(options) {
  const perron = await connect({ url: server.url, ...options });
  onTestFinished(perron.close);
  return perron;
}

const answerTo = async (response) => (await messagesOf(await response))[0];

test.each(["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"])(
  "a missing resource is -32002 on the wire of %s",
  async (protocolVersion) => {
    const hello = rpc("initialize", { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } });
    const opened = await post(server.url, hello);
    expect((await answerTo(opened)).result.protocolVersion).toBe(protocolVersion);
    const headers = { "mcp-session-id": opened.headers.get("mcp-session-id"), "mcp-protocol-version": protocolVersion };
    const errorFor = async (uri) => (await answerTo(post(server.url, rpc("resources/read", { uri }), headers))).error;

    for (const uri of ["dvb://user/location", "dvb://user/shoes", "dvb://station/123/departures", "other://x"]) {
      expect(await errorFor(uri)).toMatchObject({ code: -32002, data: { uri } });
    }
    expect((await errorFor("perron://nothing")).code).toBe(-32602);
  },
);

test("a missing resource is -32002 for a 2025 caller without a session too", async () => {
  const uri = "dvb://user/shoes";
  const { error } = await answerTo(post(server.url, rpc("resources/read", { uri })));
  expect(error).toMatchObject({ code: -32002, data: { uri } });
});

test("a missing resource is -32602 on the wire of 2026, whose specification says so", async () => {
  const uri = "dvb://user/location";
  const { error } = await answerTo(post2026(server.url, rpc("resources/read", { uri }), { "mcp-name": uri }));
  expect(error).toMatchObject({ code: -32602, data: { uri } });
});

test("a caller without a session is told that nothing was remembered", async () => {
  const { result } = await answerTo(post(server.url, toolCall("set_origin", { origin: "Postplatz" })));
  expect(textOf(result)).toMatch(/"Postplatz".* was not saved\. Nothing is remembered/);

  const { call, ask } = await client({ elicit: () => ({ action: "accept", content: { location: "Prohlis" } }) });
  expect(textOf(await call("elicit_location"))).toMatch(/"Prohlis".* was not saved\. Nothing is remembered/);
  expect(await ask("get_user_context")).toMatchObject({ status: "empty", message: expect.stringMatching(/^Nothing/) });
});

test("one session does not see another's places", async () => {
  const [one, other] = await Promise.all([client({ revision: 2025 }), client({ revision: 2025 })]);
  await one.call("set_origin", { origin: "Postplatz" });
  expect((await one.ask("get_user_context")).origin).toBe("Postplatz");
  expect((await other.ask("get_user_context")).origin).toBeNull();
});

test("both departure templates can be read, and tell their subscribers of a delay", async () => {
  const listeners = [];
  for (const [revision, uri] of [
    [2025, "dvb://departures/33000037"],
    [2026, "dvb://station/33000037/departures"],
  ]) {
    const listener = subscriber(await client({ revision }), revision);
    const { stop_id, departures, last_updated } = await listener.read(uri);
    expect([stop_id, departures.Departures.length, typeof last_updated]).toEqual(["33000037", 10, "string"]);
    await listener.subscribe(uri);
    await expect(listener.subscribe("dvb://user/context")).rejects.toThrow();
    listeners.push({ ...listener, uri });
  }

  city.world.run("tram-8").delay = 9;
  await forward();
  for (const { hears, read, uri } of listeners) {
    await hears([uri]);
    expect((await read(uri)).departures.Departures[1]).toMatchObject({ LineName: "7", State: "Delayed" });
  }
});

test("asked again later, the same trip id shows what has become of the vehicle", async () => {
  const { ask } = await client();
  const { Departures } = await ask("monitor_departures", { stop_name: "Albertplatz", mot: ["Bus"] });
  const arrival = async () => (await ask("get_trip_details", { trip_id: Departures[0].Id })).Stops.at(-1);
  expect(await arrival()).toMatchObject({ Time: at("08:55"), ScheduledTime: true });
  city.world.run("bus-8").delay = 4;
  await forward();
  expect(await arrival()).toMatchObject({ RealTime: at("08:59"), ScheduledTime: false, State: "Delayed" });
});
