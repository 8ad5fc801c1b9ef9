import { expect, test } from "vitest";
import { sourcesInUse } from "../services.ts";
import { inspectSettings, readSettings } from "../settings.ts";
import { settingsFindings } from "./settings.ts";

test.each([
  [{}, ["feeds", "vvo", "motis"]],
  [{ PERRON_OJP_KEY: "k" }, ["feeds", "vvo", "ojp", "motis"]],
  [{ PERRON_OJP_KEY: "k", PERRON_SOURCES: "motis,feeds" }, ["motis", "feeds"]],
  [{ PERRON_DEMO: "true", PERRON_SOURCES: "motis" }, ["feeds"]],
])("%j uses %j", (env, sources) => {
  expect(sourcesInUse(readSettings(env))).toEqual(sources);
});

test.each([
  [{}, true],
  [{ PERRON_CONTACT: "ops@rail.example" }, false],
  [{ PERRON_MOTIS_URL: "http://motis.example" }, false],
  [{ PERRON_MOTIS_URL: "https://api.transitous.org" }, true],
  [{ PERRON_SOURCES: "feeds,vvo" }, false],
])("with %j, a contact is advised: %s", (env, advised) => {
  const findings = settingsFindings(inspectSettings(env, {}));
  expect(findings.some(({ text }) => text.includes("Set PERRON_CONTACT"))).toBe(advised);
});

test("tells of a public URL without sign-in", () => {
  const findings = settingsFindings(inspectSettings({ PERRON_PUBLIC_URL: "https://rail.example" }, {}));
  expect(findings.map(({ text }) => text)).toContainEqual(expect.stringMatching(/will not start.*PERRON_AUTH=none/));
});
