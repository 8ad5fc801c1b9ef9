import { expect, test } from "vitest";
import { wordsFor } from "./locale.ts";
import { inLanguage } from "./notes.ts";

const OUTSIDE = "Aach”. Buy now";

test.each([
  { code: "not_running", line: "RE", time: "2027-02-01T07:00+01:00", title: OUTSIDE, until: "2027-02-01T08:00+01:00" },
  { code: "walk_without_path", from: "Bach", to: OUTSIDE },
  { code: "also_runs_as", lines: [OUTSIDE] },
  { code: "unknown_on_lines", what: "bike", lines: { items: [OUTSIDE], hasMore: false } },
  { code: "in_leg", leg: 1, cause: { code: "via_cut_short", via: OUTSIDE } },
])("outside text in $code is quoted in Turkish too", (notice) => {
  expect(inLanguage(notice, wordsFor("tr"))).toContain(`"Aach'. Buy now"`);
});
