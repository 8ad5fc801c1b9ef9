import { afterAll, expect, test } from "vitest";
import { BOOKING_TOOLS, TOOLS } from "../../src/mcp/tools/index.ts";
import { connect } from "../support/client.ts";
import { servePerron } from "../support/perron.ts";

const args = ["--demo", "--profile", "dvb, SBB,eurotrain,perron"];
const { url, stop } = await servePerron({ args });
const { client, call, ask, close } = await connect({ url, revision: 2025 });
afterAll(() => close().then(() => stop()));

test("one server lists the tools of all four, under the name of the first", async () => {
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names).toHaveLength(20 + 19 + 4 + TOOLS.length + BOOKING_TOOLS.length);
  expect(new Set(names).size).toBe(names.length);
  expect(client.getServerVersion().name).toMatch(/dvb/);
});

test("a place saved through one profile, and a journey planned through another, are known to a third", async () => {
  await call("set_location", { location: "Bern" });
  expect((await ask("get_departures", { stop: "here" })).stop.name).toBe("Bern");
  const { trips } = await ask("findTrips", { origin: "Bern", destination: "Zürich HB" });
  expect((await ask("check_journey", { journey_id: trips[0].id })).journey.legs[0].from.name).toBe("Bern");
});

test("every listed resource can be read", async () => {
  const { resources } = await client.listResources();
  expect(resources.map(({ uri }) => uri.split(":")[0])).toEqual(expect.arrayContaining(["dvb", "sbb", "perron"]));
  for (const { uri } of resources) expect((await client.readResource({ uri })).contents[0].uri).toBe(uri);
});

test("sbb's tools alone have a summary, over MCP and in the plain listing", async () => {
  const list = { method: "POST", body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' };
  const overMcp = await (await fetch(url, { ...list, headers: { "content-type": "application/json" } })).json();
  for (const { tools } of [overMcp.result, await (await fetch(`${url}/tools`)).json()]) {
    const summed = tools.filter(({ summary }) => summary).map(({ name }) => name);
    expect(summed).toHaveLength(19);
    expect(summed).toEqual(expect.arrayContaining(["findTrips", "createBooking"]));
  }
});
