import { expect, test } from "vitest";
import { runPerron } from "./support/perron.ts";

test.each([
  ["as one late train reaches Bern", "2027-01-14T08:09:58+01:00"],
  ["before the next leaves Zürich", "2027-01-14T08:11:00+01:00"],
  ["in the afternoon", "2031-07-06T16:40:00+02:00"],
  ["at the turn of a year", "2027-12-31T23:59:59+01:00"],
  ["in the thin hours", "2028-02-29T03:20:00+01:00"],
  ["as the clocks go forward", "2027-03-28T01:30:00+01:00"],
  ["in the gap before the clocks go back", "2027-10-31T01:09:00+02:00"],
  ["in the hour that comes twice", "2027-10-31T02:20:00+02:00"],
])("the tour misses its connection and has a plan B %s", async (_, now) => {
  const { code, stdout, stderr } = await runPerron(["demo", "--port", "0"], { env: { PERRON_NOW: now } });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const check = stdout.slice(stdout.indexOf("> check_journey"), stdout.indexOf("> get_offers"));
  expect(check).toMatch(/^ +MISSED: .*by live data.* 12 min late/m);
  expect(check).toMatch(/Alternative 1: .*"Interlaken Ost".*Journey checked/s);
});
