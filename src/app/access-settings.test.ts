import { expect, test } from "vitest";
import { readSettings } from "./settings.ts";

const accessOf = (env) => readSettings(env).access;
const DEFAULTS = { travel: 120, offers: 30, terms: 60, checkouts: 10, bookings: 20 };

test("limits are on unless turned off, and a change leaves the others", () => {
  expect(accessOf({}).limits).toMatchObject(DEFAULTS);
  expect(accessOf({ PERRON_RATE_LIMITS: "OFF" }).limits).toEqual({});
  const { limits } = accessOf({ PERRON_RATE_LIMITS: "Travel = 600, checkouts=5,failed-sign-ins=off," });
  expect(limits).toMatchObject({ ...DEFAULTS, travel: 600, checkouts: 5, failed_sign_ins: undefined });
});

test.each([
  ["PERRON_API_KEYS", " one, Bearer two,", { apiKeys: ["one", "two"] }],
  ["PERRON_OAUTH_ISSUER", "https://id.example/", { issuer: "https://id.example/" }],
  ["PERRON_OAUTH_ISSUER", "https://id.example/a/.well-known/openid-configuration", { issuer: "https://id.example/a" }],
  ["PERRON_TRUSTED_PROXIES", "10.0.0.0/8, [::1]", { trustedProxies: [{ prefix: 8 }, { address: "::1", prefix: 128 }] }],
])("reads %s=%s", (name, text, access) => {
  expect(accessOf({ [name]: text })).toMatchObject(access);
});

test.each([
  ["PERRON_RATE_LIMITS", "travle=5"],
  ["PERRON_RATE_LIMITS", "travel=0"],
  ["PERRON_RATE_LIMITS", "600"],
  ["PERRON_TRUSTED_PROXIES", "10.0.0.0/33"],
  ["PERRON_TRUSTED_PROXIES", "proxy.example"],
  ["PERRON_OAUTH_ISSUER", "http://id.example"],
  ["PERRON_OAUTH_ISSUER", "http://localhost.id.example"],
  ["PERRON_API_KEYS", ","],
  ["PERRON_OAUTH_AUDIENCE", "api://perron"],
])("refuses %s=%s by name", (name, text) => {
  expect(() => accessOf({ [name]: text })).toThrow(name);
});

test("never repeats a key in an error", () => {
  expect(() => accessOf({ PERRON_API_KEYS: "my secret" })).toThrow(/^PERRON_API_KEYS cannot be this\./);
});

test.each(["PERRON_API_KEYS", "PERRON_OAUTH_ISSUER"])("refuses PERRON_AUTH=none beside %s", (name) => {
  expect(() => accessOf({ PERRON_AUTH: "none", [name]: "https://id.example" })).toThrow(`${name} asks for sign-in`);
});
