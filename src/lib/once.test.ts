import { expect, test, vi } from "vitest";
import { once } from "./once.ts";

test("shares a result, but tries again after a failure", async () => {
  const load = vi.fn().mockRejectedValueOnce(new Error("disk busy")).mockResolvedValue("loaded");
  const get = once(load);
  await expect(get()).rejects.toThrow("disk busy");
  expect(await Promise.all([get(), get()])).toEqual(["loaded", "loaded"]);
  expect(load).toHaveBeenCalledTimes(2);
});
