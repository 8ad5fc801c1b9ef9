import { afterEach, expect, test, vi } from "vitest";
import { requestStateOf } from "./request-state.ts";

const STATE = { answers: { first: "yes" }, asked: "second", confirming: true };
const CALL = { user: "u1", subject: "s1", tool: "cancel_booking", args: { reference: "A", more: { a: 1, b: [2, 3] } } };

const stateOf = (call, { text, key = 1 } = {}) =>
  requestStateOf(call, async () => new Uint8Array(32).fill(key), { mcpReq: { requestState: () => text } });
const signed = () => stateOf(CALL).sign(STATE);

afterEach(() => vi.useRealTimers());

test("comes back to the same call, in whatever order its arguments are written", async () => {
  const args = { more: { b: [2, 3], a: 1 }, reference: "A" };
  expect(await stateOf({ ...CALL, args }, { text: await signed() }).read()).toEqual(STATE);
});

test.each([
  { user: "u2" },
  { subject: "s2" },
  { subject: undefined },
  { tool: "start_checkout" },
  { args: { ...CALL.args, reference: "B" } },
  { args: { reference: "A", more: { a: 1, b: [3, 2] } } },
])("is nothing to a call with %j", async (other) => {
  expect(await stateOf({ ...CALL, ...other }, { text: await signed() }).read()).toBeUndefined();
});

test("is nothing under another key, unsigned or altered", async () => {
  const text = await signed();
  const [version, body, signature] = text.split(".");
  const altered = Buffer.from(Buffer.from(body, "base64url").toString().replace("yes", "no")).toString("base64url");
  expect(await stateOf(CALL, { text, key: 2 }).read()).toBeUndefined();
  for (const bad of ["", JSON.stringify(STATE), [version, altered, signature].join(".")])
    expect(await stateOf(CALL, { text: bad }).read()).toBeUndefined();
});

test("lasts ten minutes", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const state = stateOf(CALL, { text: await signed() });
  vi.advanceTimersByTime(599_000);
  expect(await state.read()).toEqual(STATE);
  vi.advanceTimersByTime(2000);
  expect(await state.read()).toBeUndefined();
});
