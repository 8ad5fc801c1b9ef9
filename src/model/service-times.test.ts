import { expect, test } from "vitest";
import { spanOf, walkOf } from "./journey.ts";
import { asShown, runningForwards, withSoundTimes } from "./service-times.ts";

const MINUTE = 60_000;
const stop = { id: "x", name: "X", kind: "stop", zone: "UTC" };

/** `10` is planned, and `10+5` is expected five minutes later. */
function moment(text) {
  const [planned, delay] = text.split(/(?=[+-])/).map((minutes) => minutes * MINUTE);
  return delay === undefined ? { planned } : { planned, expected: planned + delay };
}
const told = ({ planned, expected }) =>
  `${planned / MINUTE}${expected === undefined ? "" : `+${(expected - planned) / MINUTE}`.replace("+-", "-")}`;

const ride = (from, to, more = {}) => ({
  kind: "ride",
  from: { stop, departure: moment(from) },
  to: { stop, arrival: moment(to) },
  stops: [],
  ...more,
});
const walk = (minutes) => walkOf(stop, stop, { planned: 0 }, minutes * MINUTE);
const timesOf = (...legs) =>
  withSoundTimes({ legs })
    .legs.map(({ from, to }) => `${told(from.departure)} ${told(to.arrival)}`)
    .join(", ");

test.each([
  ["0+30 10 50", "0+30 10+30 50+30"],
  ["0+3 10 50", "0+3 10 50"],
  ["0+30 10 20+15 50", "0+30 10+25 20+15 50"],
  ["0+0 10-15 20+0", "0+0 10-10 20+0"],
  ["0 10 20", "0 10 20"],
])("the calls %s are %s", (given, wanted) => {
  const calls = given.split(" ").map((text) => ({ stop, departure: moment(text) }));
  expect(runningForwards(calls).map(({ departure }) => told(departure))).toEqual(wanted.split(" "));
});

test("a time that no live data states is marked as carried", () => {
  const calls = ["0+30", "10", "50+0", "60"].map((text) => ({ stop, departure: moment(text) }));
  expect(runningForwards(calls).map(({ departure }) => departure.carried)).toEqual([
    undefined,
    true,
    undefined,
    undefined,
  ]);
});

test("a cancelled call takes no delay and hands none on", () => {
  const calls = ["0+30", "10", "20+30"].map((text, at) => ({ stop, departure: moment(text), cancelled: at === 1 }));
  expect(runningForwards(calls)).toEqual(calls);
});

test("walks are as late as their rides", () => {
  expect(timesOf(walk(2), walk(3), ride("10+30", "20+25"), walk(4), ride("50+1", "60+2"), walk(5))).toBe(
    "5+30 7+30, 7+30 10+30, 10+30 20+25, 20+25 24+25, 50+1 60+2, 60+2 65+2",
  );
});

test("a delay stays with the vehicle, and does not pass to the next one", () => {
  expect(timesOf(ride("0+20", "10+20"), ride("12", "25", { stayAboard: true }), ride("40", "50"))).toBe(
    "0+20 10+20, 12+20 25+20, 40 50",
  );
});

test("a walk ends before the ride that the service has planned after it, unless a delay breaks the change", () => {
  expect(timesOf(ride("0", "10"), walk(6), ride("14", "20"))).toBe("0 10, 10 14, 14 20");
  expect(timesOf(ride("0+9", "10+9"), walk(4), ride("15+0", "20+0"))).toBe("0+9 10+9, 10+9 14+9, 15+0 20+0");
});

test("a journey onto a late train that was due before it began lasts as long as it really takes", () => {
  const minutes = (...legs) => spanOf({ legs }).map((time) => time / MINUTE);
  expect(minutes(ride("60+0", "70+0"), ride("30+50", "45+50"))).toEqual([60, 95]);
  expect(minutes(ride("60+5", "70+5"), ride("80+9", "95+9"))).toEqual([60, 95]);
});

test.each([
  ["10-1", "16+0", "16+0"],
  ["10+0", "15+9", "15+2"],
  ["10+0", "30+0", "17+0"],
  ["10", "15+9", "17"],
])("a walk of 7 minutes from %s to a ride at %s is shown to end at %s", (arrival, departure, end) => {
  const journey = withSoundTimes({ legs: [ride("0", arrival), walk(7), ride(departure, "50")] });
  expect(told(asShown(journey.legs[1], journey).to.arrival)).toBe(end);
});
