import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { currentTrace, inTrace, keptForCall, newTrace, outsideTrace, readTrace, traceHeaders } from "./trace.ts";

const ID = "1234567890abcdef1234567890abcdef";
const SPAN = "fedcba0987654321";
const PARENT = `00-${ID}-${SPAN}-01`;

test("passes a trace on under a new parent, with the flags that it knows", () => {
  const headers = traceHeaders(readTrace(`01-${ID}-${SPAN}-09-later`, "a=1, ,b@c=x y"));
  expect(headers).toEqual({
    traceparent: expect.stringMatching(`^00-${ID}-[0-9a-f]{16}-01$`),
    tracestate: "a=1,b@c=x y",
  });
  expect(headers.traceparent).not.toContain(SPAN);
  expect(readTrace(`00-${ID}-${SPAN}-02`).sampled).toBe(false);
});

test.each([
  `ff-${ID}-${SPAN}-01`,
  `00-${"0".repeat(32)}-${SPAN}-01`,
  `00-${ID}-${"0".repeat(16)}-01`,
  PARENT.toUpperCase(),
  `${PARENT}-more`,
  `${PARENT}, ${PARENT}`,
  7,
])("ignores the traceparent %s", (parent) => {
  expect(readTrace(parent, "a=1")).toBeUndefined();
});

test.each(["A=1", "a=1\r\nx: y", "a=ü", "a", "a=1,".repeat(33), `a=${"x".repeat(600)}`, {}])(
  "drops a wrong tracestate alone (%#)",
  (state) => expect(readTrace(PARENT, state)).toEqual({ id: ID, sampled: true }),
);

test("what a call leaves running loses its trace, and what it starts for all never has it", async () => {
  const trace = newTrace();
  const seen = () => nextTurn().then(currentTrace);
  const { during, shared, later } = await inTrace(trace, async () => ({
    during: await seen(),
    shared: await outsideTrace(seen),
    later: seen(),
  }));
  expect([during, shared, await later]).toEqual([trace, undefined, undefined]);
});

test("what is kept for a call is read once in it, by key, and never outside one", async () => {
  const kept = keptForCall();
  let reads = 0;
  const get = (key) => kept.get(key, () => ({ read: ++reads })).read;
  const inCall = (work) => inTrace(newTrace(), work);
  expect(await inCall(() => [get("a"), get("a"), get("b"), kept.forget("a"), get("a")])).toEqual([
    1,
    1,
    2,
    undefined,
    3,
  ]);
  expect(await inCall(() => get("a"))).toBe(4);
  expect([get("a"), get("a")]).toEqual([5, 6]);
});
