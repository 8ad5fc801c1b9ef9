import { describe, expect, test } from "vitest";
import { answered } from "../testing/dispatcher.ts";
import { at, call, plan, ride, stop } from "../testing/replies.ts";

async function planned(legs, args = {}) {
  const { text, structured } = await answered("plan_journey", plan([legs]), args);
  return { text, journey: structured.journeys[0] };
}

test.each([
  [{ covered: "yes", passes: ["ga"] }, "GA Travelcard", "likely covered by GA Travelcard"],
  [
    { covered: "yes", passes: ["klimaticket", "deutschlandticket"] },
    "KlimaTicket and Deutschlandticket",
    "likely covered by KlimaTicket and Deutschlandticket",
  ],
  [{ covered: "no", passes: [], reason: "not valid all the way" }, undefined, "NOT covered (not valid all the way)"],
  [
    { covered: "unknown", passes: ["ga"], reason: "no rule is known for this service" },
    undefined,
    "cover unknown (no rule is known for this service)",
  ],
])("a pass's cover is told with its reason: %j", async (pass, name, words) => {
  const { text, journey } = await planned([ride(call("Aheim", "08:00"), call("Cedorf", "09:00"), { pass })]);
  expect(journey.legs[0].pass).toEqual({ covered: pass.covered, name });
  expect(journey.legs[0].notes).toEqual([`Pass: ${words}.`]);
  expect(text).toContain(`Pass: ${words}.`);
  expect(text.includes("a ride is NOT covered")).toBe(pass.covered === "no");
});

test.each([
  [{}, ""],
  [
    { wayOn: { line: "RE 7", departure: at("23:50") }, arrivalIfMissed: at("25:30") },
    " If missed: RE 7 at 23:50, arriving 00:30 (next day, UTC).",
  ],
])("a tight change is told with the next way on: %j", async (ifMissed, words) => {
  const reply = plan([
    [
      ride(call("Aheim", "22:00"), call("Beberg", "22:20")),
      ride(call("Beberg", "22:25"), call("London", "23:55"), { changeTime: { seconds: 240 } }),
    ],
  ]);
  Object.assign(reply.journeys[0].connections[0], ifMissed);
  const { text, structured } = await answered("plan_journey", reply);
  const [journey] = structured.journeys;
  const note = `TIGHT: needs about 4 min.${words}`;
  expect(journey.legs.map((leg) => leg.notes)).toEqual([undefined, [note]]);
  expect(text).toContain(`change: 5 min\n      ${note}\n`);
  expect(text).toContain("a change is TIGHT");
});

describe("CO2", () => {
  // A degree of latitude is 111.2 km.
  const north = (lat) => call("Aheim", "08:00", { stop: stop(`At ${lat}`, { position: { lat, lon: 10 } }) });
  const co2 = async (...legs) => (await planned(legs, { detail: "full" })).journey.co2;

  test("is an estimate with its source, and only in full detail", async () => {
    const legs = [ride(north(48), north(53))];
    const { text, journey } = await planned(legs, { detail: "full" });
    expect(journey.co2).toEqual({ kg: 19, car_kg: 120, plane_kg: 84 });
    expect(text).toContain(
      "CO2 estimate: 19 kg a person, alone by car 120 kg, by plane 84 kg (UK government conversion factors, 2022)",
    );
    expect(JSON.stringify(await planned(legs))).not.toMatch(/co2/i);
  });

  test("follows each ride's stops and mode, while the car goes direct and no plane flies a short way", async () => {
    const roundabout = ride(north(48), north(49), { stops: [north(50)] });
    expect(await co2(roundabout, ride(north(49), north(50), { mode: "bus" }))).toEqual({ kg: 22, car_kg: 47 });
  });

  test("is not estimated from a part of the journey", async () => {
    const first = ride(north(48), north(49));
    expect(await co2(first, ride(north(49), north(50), { mode: "cable" }))).toBeUndefined();
    expect(await co2(first, ride(north(49), north(50), { stops: [call("Beberg", "08:00")] }))).toBeUndefined();
  });
});
