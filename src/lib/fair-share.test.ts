import { expect, test } from "vitest";
import { timeLedger, toDisplace, toMakeRoom } from "./fair-share.ts";

const heldBy = (callers) => [...callers].map((caller, at) => ({ caller, at }));

test.each([
  ["abbb", "c", 1, 1],
  ["abbb", "a", 1, 1],
  ["abbb", "b", 1, undefined],
  ["abb", "a", 0, undefined],
  ["abc", "d", 0, undefined],
])("where %s hold the places and %s comes, %s makes room and %s is displaced", (held, newcomer, room, displaced) => {
  expect([toMakeRoom, toDisplace].map((choose) => choose(heldBy(held), newcomer)?.at)).toEqual([room, displaced]);
});

test("whoever took least goes first, and what was taken is forgotten in time", () => {
  const time = { now: 0 };
  const ledger = timeLedger(() => time.now);
  ledger.charge("a", 1000);
  ledger.charge("b", 10);
  const waiting = heldBy("abbc");
  expect(Array.from({ length: 5 }, () => ledger.next(waiting)?.at)).toEqual([3, 1, 2, 0, undefined]);
  time.now = 60_000;
  expect(ledger.takenBy("a")).toBe(0);
});
