import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connect } from "./support/client.ts";

const journey = { from: "Zürich HB", to: "Interlaken Ost", time: "2027-03-10 08:00" };

describe.each([
  { sdk: "v1", revision: 2025, over: "stdio" },
  { sdk: "v1", revision: 2025, over: "http" },
  { sdk: "v2", revision: 2025, over: "stdio" },
  { sdk: "v2", revision: 2025, over: "http" },
  { sdk: "v2", revision: 2026, over: "stdio" },
  { sdk: "v2", revision: 2026, over: "http" },
])("the $sdk client, speaking $revision over $over", (way) => {
  let perron: Awaited<ReturnType<typeof connect>>;
  beforeAll(async () => {
    perron = await connect({ ...way, args: ["--demo"], probeApart: true });
  });
  afterAll(() => perron?.close());

  test("agrees on the revision, with a session only for 2025 over HTTP", () => {
    if (way.sdk === "v2") expect(perron.client.getNegotiatedProtocolVersion()).toMatch(`${way.revision}-`);
    expect(Boolean(perron.transport.sessionId)).toBe(way.revision === 2025 && way.over === "http");
  });

  test("lists the tools", async () => {
    const { tools } = await perron.client.listTools();
    expect(tools.map((tool) => tool.name)).toEqual(
      expect.arrayContaining(["find_places", "plan_journey", "get_departures", "get_trip"]),
    );
  });

  test("plans a journey, and follows a handle from it in the next call", async () => {
    const { journeys, demo } = await perron.ask("plan_journey", journey);
    expect(demo).toBe(true);
    const [ride] = journeys[0].legs;
    expect([ride.from.name, ride.to.name]).toEqual(["Zürich HB", "Bern"]);
    const trip = await perron.ask("get_trip", { trip_id: ride.trip_id });
    expect(trip.stops).toContainEqual(expect.objectContaining({ name: "Bern", arrival: ride.to.time }));
  });

  test("gets a failure as a tool error with its code", async () => {
    const result = await perron.call("get_departures", { stop: "Xqzzyville" });
    expect(result).toMatchObject({ isError: true, _meta: { "perron/error": { code: "PLACE_NOT_FOUND" } } });
    expect(result.structuredContent).toBeUndefined();
  });

  test("goes on after cancelling a call", async () => {
    const caller = new AbortController();
    const cancelled = perron.call("plan_journey", journey, { signal: caller.signal });
    caller.abort();
    await expect(cancelled).rejects.toThrow();
    expect((await perron.ask("plan_journey", journey)).journeys).not.toHaveLength(0);
  });

  test("is sent progress that only rises", async () => {
    // Read off the transport: the SDKs drop a notification that arrives in one piece with the result.
    const steps = [];
    const deliver = perron.transport.onmessage;
    perron.transport.onmessage = (message, extra) => {
      if (message.method === "notifications/progress") steps.push(message.params.progress);
      deliver(message, extra);
    };
    await perron.call("plan_journey", { ...journey, time: "2027-03-11 09:00" }, { onprogress() {} });
    expect(steps).not.toHaveLength(0);
    expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b));
  });
});
