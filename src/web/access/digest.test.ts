import { expect, test } from "vitest";
import { digest } from "./digest.ts";

test("a subject's digest stays as stored orders have it", () => {
  expect(digest("subject", "https://id.example", "ada")).toBe("0cgqnLgazlLuLPd90-vCKhlKFnauZWekB2b_6knTa3k");
});
