import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { onBehalfOf } from "../../lib/trace.ts";
import { withDeadline } from "./deadline.ts";

test("a call that comes during another caller's batch begins next", async () => {
  const begun = [];
  const call = (name) =>
    onBehalfOf(name, () => withDeadline(new AbortController().signal, async () => begun.push(name)));
  const batch = Array.from({ length: 50 }, () => call("batch"));
  await setImmediate();
  const before = begun.length;
  await Promise.all([call("other"), ...batch]);
  expect(before).toBeLessThan(5);
  expect([begun.indexOf("other"), begun.length]).toEqual([before, 51]);
});
