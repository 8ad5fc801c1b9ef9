import { getMcpConfigForManifest, MANIFEST_SCHEMAS } from "@anthropic-ai/mcpb";
import { expect, test } from "vitest";
import project from "../package.json";
import { manifestOf } from "../scripts/mcpb-manifest.js";
import entry from "../server.json";
import { inspectSettings, readSettings } from "../src/app/settings.ts";

const manifest = manifestOf(project, entry, []);

async function settingsFrom(userConfig) {
  const host = { manifest, extensionPath: "/perron", systemDirs: {}, pathSeparator: "/", userConfig };
  return readSettings((await getMcpConfigForManifest(host)).env);
}

test("server.json describes this package", () => {
  const { mcpName, name, version, description } = project;
  expect(entry).toMatchObject({ name: mcpName, version, description, packages: [{ identifier: name, version }] });
  // The registry's limit.
  expect(description.length).toBeLessThanOrEqual(100);
});

test("server.json offers real settings with their real defaults, and keeps keys secret", () => {
  const variables = entry.packages[0].environmentVariables;
  expect(inspectSettings({}, {}).names).toEqual(expect.arrayContaining(variables.map(({ name }) => name)));
  expect(readSettings(Object.fromEntries(variables.map((one) => [one.name, one.default])))).toEqual(readSettings({}));
  expect(variables.filter(({ isSecret }) => isSecret)).toEqual(variables.filter(({ name }) => name.endsWith("_KEY")));
});

test("the desktop extension's manifest is valid, and hides the key", () => {
  expect(MANIFEST_SCHEMAS[manifest.manifest_version].safeParse(manifest).error).toBeUndefined();
  expect(manifest.user_config.ojp_key.sensitive).toBe(true);
});

test("an extension's field that is left alone sets nothing", async () => {
  expect(await settingsFrom({})).toEqual(readSettings({}));
});

test("each of the extension's fields reaches its setting", async () => {
  const typed = { demo: true, data_dir: import.meta.dirname, ojp_key: "k3y", home: "Bern", work: "Zürich HB" };
  expect(await settingsFrom({ ...typed, contact: "ops@rail.example" })).toMatchObject({
    contact: "ops@rail.example",
    demo: true,
    dataDir: import.meta.dirname,
    ojp: { key: "k3y" },
    home: "Bern",
    work: "Zürich HB",
  });
});
