import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "./settings.ts";

test("needs no setting, and takes an empty variable for an unset one", () => {
  const defaults = readSettings({});
  expect(defaults).toEqual({
    dataDir: expect.stringContaining("perron"),
    demo: false,
    profiles: ["perron"],
    directBooking: false,
    allowedHosts: [],
    access: expect.anything(),
    monitoring: {},
    remember: true,
    searches: {},
    motis: {},
    vvo: {},
    ojp: {},
    swissFormation: {},
    booking: {
      sellers: [],
      feePercent: 5,
      dailyCaps: expect.any(Array),
      ratesUrl: expect.any(String),
      operator: {},
      retentionDays: 90,
    },
  });
  expect(isAbsolute(defaults.dataDir)).toBe(true);
  expect(readSettings({ PERRON_DATA_DIR: "", PERRON_NOW: " ", PERRON_SOURCES: "" })).toEqual(defaults);
});

test("a flag wins over its variable", () => {
  const env = { PERRON_DATA_DIR: "a", PERRON_DEMO: "false", PERRON_SOURCES: "wrong" };
  const settings = readSettings(env, { dataDir: "b", demo: true, sources: "feeds" });
  expect(settings).toMatchObject({ dataDir: resolve("b"), demo: true, sources: ["feeds"] });
});

test.each([
  [{ PERRON_SOURCES: " Feeds, feeds," }, { sources: ["feeds"] }],
  [{ PERRON_SOURCES: '"feeds"' }, { sources: ["feeds"] }],
  [{ PERRON_DEMO: "TRUE\r" }, { demo: true }],
  [{ PERRON_DEMO: "0" }, { demo: false }],
  [{ PERRON_DATA_DIR: "~/my timetables" }, { dataDir: join(homedir(), "my timetables") }],
  [{ PERRON_NOW: "2020-03-12T08:00+01:00" }, { now: Date.UTC(2020, 2, 12, 7) }],
  [{ PERRON_NOW: "2020-03-12 08:00:30+0100" }, { now: Date.UTC(2020, 2, 12, 7, 0, 30) }],
  [{ PERRON_NOW: "2020-03-12T07:00:00.000Z" }, { now: Date.UTC(2020, 2, 12, 7) }],
  [{ PERRON_ALLOWED_HOSTS: "Rail.Example, 2001:db8::1" }, { allowedHosts: ["rail.example", "[2001:db8::1]"] }],
  [{ PERRON_MOTIS_URL: "HTTP://Motis.Example:8080/base/" }, { motis: { url: "http://motis.example:8080/base" } }],
  [{ PERRON_OJP_KEY: "Bearer abc=\r" }, { ojp: { key: "abc=" }, swissFormation: { key: "abc=" } }],
  [
    { PERRON_OJP_KEY: "a", PERRON_SWISS_FORMATION_KEY: "b" },
    { ojp: { key: "a" }, swissFormation: { key: "b" } },
  ],
  [{ PERRON_CONTACT: "ops@rail.example" }, { contact: "ops@rail.example" }],
])("reads %j", (env, expected) => {
  expect(readSettings(env)).toMatchObject(expected);
});

test.each([
  ["PERRON_SOURCES", "feeds,hafas", "a comma list of feeds"],
  ["PERRON_SOURCES", ",", "a comma list of feeds"],
  ["PERRON_DEMO", "maybe", "true, false"],
  ["PERRON_NOW", "2020-03-12T08:00", "an ISO 8601 time with its offset"],
  ["PERRON_NOW", "2021-02-29T08:00Z", "an ISO 8601 time"],
  ["PERRON_NOW", "2021-13-01T08:00Z", "an ISO 8601 time"],
  ["PERRON_LOG_LEVEL", "loud", "debug, info, warn, error, silent"],
  ["PERRON_DATA_DIR", process.execPath, "the path of a folder"],
  ["PERRON_ALLOWED_HOSTS", "https://rail.example", "a comma list of host names"],
  ["PERRON_ALLOWED_HOSTS", "rail.example:443", "a comma list of host names"],
  ["PERRON_ALLOWED_HOSTS", "*", "a comma list of host names"],
  ["PERRON_AUTH", "off", "none"],
])("refuses %s=%s", (name, value, allowed) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} cannot be .*Allowed: ${allowed}`));
});

test.each([
  ["PERRON_OJP_KEY", "hush hush"],
  ["PERRON_SWISS_FORMATION_KEY", "hush\nhush"],
  ["PERRON_MOTIS_URL", "https://me:hush@motis.example"],
  ["PERRON_VVO_URL", "https://vvo.example/?key=hush"],
  ["PERRON_OJP_URL", "hush.example:443"],
  ["PERRON_CONTACT", "hush (at) rail.example"],
])("refuses %s=%j without repeating it", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^(?!.*hush)${name} cannot be this`));
});

test("ojp cannot be named without its key", () => {
  expect(() => readSettings({ PERRON_SOURCES: "feeds,ojp" })).toThrow("ojp needs PERRON_OJP_KEY");
});
