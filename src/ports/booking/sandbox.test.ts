import { expect, test, vi } from "vitest";
import { faultsFrom, faultyStep } from "./sandbox.ts";

test("reads a list as people type it", async () => {
  const faults = faultsFrom(" Hold : dearer, capture:after:error,");
  expect(await faults("hold", "before")).toBe("dearer");
  expect(await faults("hold", "after")).toBeUndefined();
  expect(await faults("capture", "before")).toBeUndefined();
  await expect(faults("capture", "after")).rejects.toThrow("told to fail after capture");
});

test.each([
  ["confirm", "Write STEP:FAULT"],
  ["confirm:during:hang", "Write STEP:FAULT"],
  ["confirm:after:hang:twice", "Write STEP:FAULT"],
  ["refund:error", "The steps are offers, hold"],
  ["confirm:dearer", "are error, hang, refuse."],
  ["hold:after:refuse", "are error, hang."],
])("refuses %s", (text, advice) => {
  expect(() => faultsFrom(text)).toThrow(advice);
});

test("says where it hangs, after the effect, and lets the caller give up", async () => {
  const caller = new AbortController();
  const write = vi.spyOn(process.stderr, "write").mockImplementationOnce(() => caller.abort());
  const effect = vi.fn();
  await expect(faultyStep(faultsFrom("confirm:after:hang"), "confirm", caller, effect)).rejects.toThrow("aborted");
  expect(write).toHaveBeenCalledWith("sandbox hangs at confirm:after\n");
  expect(effect).toHaveBeenCalledOnce();
  write.mockRestore();
});

test("a request that was given up on can still arrive", async () => {
  const caller = new AbortController();
  const effect = vi.fn();
  let arrive = () => {};
  const delayed = () => new Promise((resolve) => (arrive = resolve));
  const call = faultyStep(delayed, "confirm", caller, effect);
  caller.abort();
  await expect(call).rejects.toThrow("aborted");
  expect(effect).not.toHaveBeenCalled();
  arrive();
  await vi.waitFor(() => expect(effect).toHaveBeenCalledOnce());
});
