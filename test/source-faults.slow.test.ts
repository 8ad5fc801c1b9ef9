import { describe, expect, onTestFinished, test } from "vitest";
import { SOURCES } from "./fakes/sources.ts";
import { dresdenWorld } from "./fakes/world.ts";
import { connect } from "./support/client.ts";

const NOW = "2027-02-01T08:05:00+01:00";
const JOURNEY = { from: "Ahorntal", to: "Dornbach" };

/** Perron on these sources in this order, all speaking of one world. */
async function open(names, world = dresdenWorld()) {
  const services = await Promise.all(names.map((name) => SOURCES[name].start(world, NOW)));
  const settings = Object.assign({}, ...services.map(({ env }) => env));
  const perron = await connect({
    env: { PERRON_SOURCES: names.join(), PERRON_NOW: NOW, PERRON_LOG_LEVEL: "debug", ...settings },
  });
  onTestFinished(() => Promise.all([perron.close(), ...services.map(({ fake }) => fake.close())]));
  return { ...perron, fakes: Object.fromEntries(names.map((name, index) => [name, services[index].fake])) };
}

describe.each(["motis", "vvo", "ojp"])("%s", (name) => {
  test("each way of failing is an error that says whether to retry, never an empty answer", async () => {
    const { ask, call, fakes, log } = await open([name], SOURCES[name].makeWorld());
    const faults = [
      ...["errorPage", "empty", "cutOff", "oddShape", "oversized", "broken", "reset"].map((fault) => [
        fault,
        "SERVICE_UNAVAILABLE",
        true,
      ]),
      ["forbidden", "SERVICE_UNAVAILABLE", false],
      ["throttled", "RATE_LIMIT_EXCEEDED", true],
    ];
    let minutes = 0;
    // A new time for each question, so that no cache answers it.
    const time = () => `in ${++minutes * 10} min`;
    for (const [fault, code, retryable] of faults) {
      for (const [tool, question] of [
        ["plan_journey", JOURNEY],
        ["get_departures", { stop: "Ahorntal" }],
      ]) {
        if (fault === "throttled" && tool === "get_departures") continue;
        fakes[name].heal();
        await ask(tool, { ...question, time: time() });
        fakes[name].fail(fault);
        const result = await call(tool, { ...question, time: time() });
        expect(result._meta?.["perron/error"], `${fault} in ${tool}`).toMatchObject({ code, retryable });
        expect(result.content[0].text).not.toMatch(/test-key|<html>/);
      }
    }
    expect(log()).not.toMatch(/test-key|Ahorntal|Dornbach/);
  });

  test("100 equal questions at once ask the service no more than one does", async () => {
    const { ask, fakes } = await open([name], SOURCES[name].makeWorld());
    await ask("plan_journey", { ...JOURNEY, time: "11:30" });
    const before = fakes[name].requests.length;
    const replies = await Promise.all(
      Array.from({ length: 100 }, () => ask("plan_journey", { ...JOURNEY, time: "14:30" })),
    );
    expect(new Set(replies.map(({ journeys }) => journeys[0].arrival))).toEqual(new Set(["2027-02-01T15:45:00+01:00"]));
    expect(fakes[name].requests.length - before).toBe(1);
  });
});

test("with the first source hanging, the next one answers within the deadline, with a note", async () => {
  const { ask, fakes } = await open(["vvo", "motis"]);
  fakes.vvo.fail("hang");
  const { journeys, notes, from } = await ask("plan_journey", JOURNEY);
  expect(journeys[0].arrival).toBe("2027-02-01T09:45:00+01:00");
  expect(from.id).toMatch(/^motis:/);
  expect(notes.join(" ")).toMatch(/vvo.*(time|answer)/i);
});

test("a stop of a source that fails reaches the next by name and position", async () => {
  const { ask, fakes } = await open(["vvo", "motis"]);
  const [{ id }] = (await ask("find_places", { query: "Ahorntal" })).places;
  expect(id).toMatch(/^vvo:/);
  await ask("get_departures", { stop: id });
  expect(fakes.motis.requests).toEqual([]);

  fakes.vvo.fail("broken");
  const { departures, notes } = await ask("get_departures", { stop: id, time: "11:30" });
  expect(departures[0]).toMatchObject({ line: "RE 1", time: "2027-02-01T12:00:00+01:00" });
  expect(notes.join(" ")).toMatch(/vvo/i);
});

test("what a feed settles goes to no third party", async () => {
  const { ask, fakes } = await open(["feeds", "vvo", "motis"]);
  expect((await ask("plan_journey", JOURNEY)).journeys).toHaveLength(3);
  expect([...fakes.vvo.requests, ...fakes.motis.requests]).toEqual([]);
});
