import { expect, test } from "vitest";
import * as internals from "../bench/support/internals.js";

test("what the benchmarks take from the source is still there", () => {
  const taken = Object.entries(internals);
  expect(taken.length).toBeGreaterThan(0);
  expect(taken.filter(([, value]) => value === undefined)).toEqual([]);
});
