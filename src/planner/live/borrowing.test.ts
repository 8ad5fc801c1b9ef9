import { expect, test } from "vitest";
import { ALIGHT, BOARD, SKIPPED } from "../../timetable/router/timetable.ts";
import { borrow } from "./borrowing.ts";

const OPEN = BOARD | ALIGHT;
const runAt = (times, more) => ({
  nodes: times.map((_, node) => node),
  flags: times.map(() => OPEN),
  planned: times.flatMap((time) => [time, time]),
  expected: times.flatMap(() => [undefined, undefined]),
  ...more,
});

// The lender knows only the middle of the run.
const RUN = runAt([0, 100, 200, 300, 400]);
const SHARED = [0, 1, 2].map((position) => [position, position + 1]);
const after = (news, run = RUN) => borrow(run, runAt([100, 200, 300], news), SHARED, 0);
const departures = ({ expected }) => expected.filter((_, event) => event % 2);
const lateBy = (delay) => ({ expected: [100, 100, 200, 200, 300, 300].map((time) => time + delay) });

test.each([
  ["a cancellation", { cancelled: true }, [OPEN, OPEN, SKIPPED, SKIPPED, SKIPPED]],
  ["an early end", { flags: [OPEN, OPEN, SKIPPED] }, [OPEN, OPEN, OPEN, SKIPPED, SKIPPED]],
  ["a skipped stop", { flags: [OPEN, SKIPPED, OPEN] }, [OPEN, OPEN, SKIPPED, OPEN, OPEN]],
])("%s takes away only the calls that it must", (_, news, flags) => {
  expect(after(news).flags).toEqual(flags);
});

test("a delay carries on beyond the lender's end, but punctuality does not", () => {
  expect(departures(after(lateBy(30)))).toEqual([undefined, 130, 230, 330, 430]);
  expect(departures(after(lateBy(0)))).toEqual([undefined, 100, 200, undefined, undefined]);
});

test("a run keeps predictions of its own", () => {
  const own = { ...RUN, expected: RUN.planned.map((time) => time + 5) };
  expect(after(lateBy(30), own).expected).toEqual(own.expected);
});
