import { expect, test } from "vitest";
import { countries } from "./details-form.ts";

test("lists today's countries", () => {
  const names = new Map(countries("de"));
  expect(names.get("CH")).toBe("Schweiz");
  expect(["EU", "DD", "UK"].filter((code) => names.has(code))).toEqual([]);
});
