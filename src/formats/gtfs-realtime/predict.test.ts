import { expect, test } from "vitest";
import { predict } from "./predict.ts";

const DAY_START = 1_800_000_000;
/** Four calls, ten minutes apart, standing a minute at each. */
const PLANNED = [0, 60, 600, 660, 1200, 1260, 1800, 1860];
const _ = undefined;

/** The delay in seconds at each arrival and departure. */
function delays(updates, more = {}) {
  const byPosition = new Map(Object.entries(updates).map(([position, update]) => [Number(position), update]));
  const run = { planned: PLANNED, flags: [3, 3, 3, 3], mode: "bus", dayStart: DAY_START };
  const { expected } = predict({ ...run, updates: byPosition, ...more });
  return expected.map((time, event) => (time === undefined ? _ : time - PLANNED[event]));
}

test("a delay holds until the next update, and says nothing of the calls before it", () => {
  expect(delays({ 1: { arrival: { delay: 300 } }, 3: { arrival: { delay: 0 } } })).toEqual([
    _,
    _,
    300,
    300,
    300,
    300,
    0,
    0,
  ]);
});

test("an absolute time wins over a delay", () => {
  expect(delays({ 3: { arrival: { time: DAY_START + 1920, delay: 600 } } })[6]).toBe(120);
});

test("a time on another day is not believed", () => {
  expect(delays({ 3: { arrival: { time: DAY_START + 86_400 + 1800, delay: 60 } } })[6]).toBe(60);
  expect(delays({ 3: { arrival: { time: 1 } } })[6]).toBe(_);
});

test("a delay carries across a skipped call, and ends at NO_DATA", () => {
  const updates = {
    0: { departure: { delay: 120 } },
    1: { scheduleRelationship: "SKIPPED" },
    3: { scheduleRelationship: "NO_DATA" },
  };
  expect(delays(updates)).toEqual([120, 120, 120, 120, 120, 120, _, _]);
});

test("the timetable does not stand where the vehicle is known to be behind it", () => {
  const updates = { 0: { departure: { delay: 900 } }, 1: { scheduleRelationship: "NO_DATA" } };
  expect(delays(updates).slice(2, 4)).toEqual([900, 900]);
});

test("the trip's own delay holds until the first update", () => {
  expect(delays({ 2: { arrival: { delay: 60 } } }, { tripDelay: 180 })).toEqual([180, 180, 180, 180, 60, 60, 60, 60]);
});

test("a stated departure is not pushed back by a delay carried along", () => {
  expect(delays({ 0: { departure: { delay: 300 } }, 1: { departure: { delay: 0 } } }).slice(2, 4)).toEqual([60, 0]);
});

test("no vehicle leaves before it arrives", () => {
  expect(delays({ 1: { arrival: { delay: 300 }, departure: { delay: 0 } } }).slice(2, 4)).toEqual([300, 240]);
});
