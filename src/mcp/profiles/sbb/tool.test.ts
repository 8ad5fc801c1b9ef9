import { expect, test } from "vitest";
import { capped, MAX_REPLY_BYTES } from "./tool.ts";

const replyOf = (count) => ({ trips: Array(count).fill("ü".repeat(15_000)), pagingCursor: "pc_1", notes: ["Old."] });

test("leaves a reply that fits alone", () => {
  expect(capped(replyOf(6), "trips")).toEqual(replyOf(6));
});

test("cuts whole rows by their bytes, says so, and drops the cursor that would skip them", () => {
  const reply = capped(replyOf(10), "trips");
  expect(reply).toEqual({
    trips: replyOf(6).trips,
    truncated: true,
    notes: ["Old.", expect.stringContaining("6 of 10")],
  });
  expect(Buffer.byteLength(JSON.stringify(reply))).toBeLessThan(MAX_REPLY_BYTES);
});
