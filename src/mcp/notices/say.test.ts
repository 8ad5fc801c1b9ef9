import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../scripts/project.js";
import { loadProfiles } from "../profiles/load.ts";
import { PROFILE_NAMES } from "../profiles/profile.ts";
import { namesFor, OWN_NAMES } from "./names.ts";
import { say, worded } from "./say.ts";

const toolsOf = async (name) => (await loadProfiles([name], { sells: true, directBooking: true })).tools;
const everyTool = (await Promise.all(PROFILE_NAMES.map(toolsOf))).flat().map(({ name }) => name);
/** `now` is also a word. */
const TOOL_NAME = new RegExp(`(?<![\\w-])(${everyTool.filter((name) => name !== "now").join("|")})(?![\\w-])`, "g");

const sourcesIn = (folder) =>
  readdirSync(join(root, "src", folder), { recursive: true })
    .filter((file) => file.endsWith(".ts") && !/\.test\.ts$|testing/.test(file))
    .map((file) => [join(folder, file), readFileSync(join(root, "src", folder, file), "utf8")]);

/** What stands in quotes and has a space in it, outside imports and `${…}`. */
const sentencesIn = (source) =>
  source
    .replace(/^import [^;]*;|\/\*.*?\*\/|^\s*\/\/[^\n]*/gms, "")
    .match(/"[^"\n]*"|`[^`]*`/g)
    ?.map((text) => text.replace(/\$\{[^}]*\}/g, ""))
    .filter((text) => text.includes(" ")) ?? [];

test.each(["travel", "booking", "planner", "adapters", "i18n", "mcp/notices"])(
  "no sentence in %s names a tool",
  (folder) => {
    const found = sourcesIn(folder)
      .filter(([file]) => !file.endsWith("names.ts"))
      .flatMap(([file, source]) =>
        (sentencesIn(source).join(" ").match(TOOL_NAME) ?? []).map((name) => `${file}: ${name}`),
      );
    expect(found).toEqual([]);
  },
);

test.each(PROFILE_NAMES)("the %s profile's advice can name only its own tools", async (profile) => {
  const tools = await toolsOf(profile);
  for (const { names = OWN_NAMES } of tools) {
    const named = Object.values(names.means).join(" ").match(TOOL_NAME);
    expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
  }
});

test("advice takes the caller's names, and is left out where they lack the tool or the argument", () => {
  const time = "2027-01-15T08:00:00+01:00";
  const board = { code: "no_departure", stop: "A", time, filters: { modes: ["tram"] }, next: { line: "3", time } };
  const expired = { code: "handle_unknown", kind: "trip", text: "t_1" };
  const other = namesFor({ means: { plan: "routes", departures: "monitor", tripId: "one" } }, { modes: "mot" }, [
    "trip_id",
  ]);
  expect(say([board, expired])).toMatch(
    /with `modes` tram\. .*08:00; `cursor` leads to it\. .*Call get_trip with `line`/,
  );
  expect(say([board, expired], other)).toMatch(/with this `mot`\. .*08:00\. The `trip_id`.*from routes or monitor\.$/);
  expect(say(expired, namesFor({ means: {} }))).toBe('The trip id "t_1" is unknown or has expired.');
});

test("a name that looks like one of ours stays as it is, and another's failure loses its advice", () => {
  const notes = [
    { code: "ends_early", stop: "find_places `from`" },
    { code: "source_failed", source: "x", cause: { code: "worded", fact: "St. Anton is down.", advice: "Wait." } },
  ];
  expect(worded({ rows: [{ notes }] }, namesFor({ means: { findPlaces: "other" } }, { from: "origin" }))).toEqual({
    rows: [
      {
        notes: [
          'This run ends early, at "find_places `from`".',
          "The source x failed, so this is without it: St. Anton is down.",
        ],
      },
    ],
  });
});

test("notices that read alike are one note", () => {
  const unused = (ageSeconds) => ({ code: "live_data_unused", feed: "x", ageSeconds });
  expect(worded({ notes: [unused(1800), unused(1801)] }).notes).toEqual([expect.stringContaining("30 minutes old")]);
});
