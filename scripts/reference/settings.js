import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { GATEWAYS, SELLERS } from "../../src/app/selling/providers.ts";
import { inspectSettings } from "../../src/app/settings.ts";
import { code, literally, page, table } from "./markdown.js";
import { settingsIn } from "./setting-comments.js";

const INTRODUCTION = `Settings are environment variables. A flag wins over its variable, and an empty variable counts as unset. A wrong value, or a near miss of a name,
stops the start with the setting's name and what is allowed; a key, URL or contact is not repeated in that message.
A provider's settings are required only once it is chosen, and [live selling](../selling.md#go-live) requires some more.`;

/** In the page's order. Any other file, such as a provider's, follows under its own name. */
const SECTIONS = new Map([
  ["settings.ts", "General"],
  ["access-settings.ts", "Access"],
  ["monitoring/settings.ts", "Monitoring"],
  ["selling/settings.ts", "Selling"],
]);

export function settingsPage(root) {
  const { kinds } = inspectSettings({}, {});
  const sections = sectionsIn(join(root, "src/app"));
  const described = sections.flatMap(({ settings }) => settings.map(({ name }) => name));
  const lacking = [...kinds.keys()].filter((name) => !described.includes(name));
  if (lacking.length > 0) throw new Error(`Write a doc comment above the line that reads ${lacking.join(", ")}.`);

  const providers = [...Object.values(SELLERS), ...Object.values(GATEWAYS)];
  const required = providers.flatMap((provider) => provider(() => undefined).missing);
  const rowOf = ({ name, flag, meaning, fallback }) => [
    [name, flag].filter(Boolean).map(code).join(", "),
    meaning,
    required.includes(name) ? "Required" : (fallback ?? "None"),
    literally(kinds.get(name).allowed),
  ];
  return page("Settings", [
    INTRODUCTION,
    ...sections.flatMap(({ title, settings }) => [
      `## ${title}`,
      table(["Setting", "Meaning", "Default", "Allowed"], settings.map(rowOf)),
    ]),
  ]);
}

function sectionsIn(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => file.replaceAll(sep, "/"));
  return [...new Set([...SECTIONS.keys(), ...files.sort()])]
    .map((file) => ({
      title: SECTIONS.get(file) ?? code(basename(file, ".ts")),
      settings: settingsIn(readFileSync(join(folder, file), "utf8")).sort((a, b) => (a.name < b.name ? -1 : 1)),
    }))
    .filter(({ settings }) => settings.length > 0);
}
