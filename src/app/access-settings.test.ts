import { expect, test } from "vitest";
import { digest } from "../web/access/digest.ts";
import { readSettings } from "./settings.ts";

const accessOf = (env) => readSettings(env).access;
const [ONE, TWO] = ["3f9a1c7e5b2d8046e1a7c3f95d0b8e24", "Zq8/xT2v+Lm0Rk5nYc7HbW1s:Ue9JdPa4g="];
const ID = digest("key", ONE);
const DEFAULTS = { travel: 120, offers: 30, terms: 60, checkouts: 10, bookings: 20 };

test("limits are on unless turned off, and a change leaves the others", () => {
  expect(accessOf({}).limits).toMatchObject(DEFAULTS);
  expect(accessOf({ PERRON_RATE_LIMITS: "OFF" }).limits).toEqual({});
  const { limits } = accessOf({ PERRON_RATE_LIMITS: "Travel = 600, checkouts=5,failed-sign-ins=off," });
  expect(limits).toMatchObject({ ...DEFAULTS, travel: 600, checkouts: 5, failed_sign_ins: undefined });
});

test.each([
  ["PERRON_API_KEYS", ` ${ONE}, Bearer ${TWO},`, { apiKeys: [{ key: ONE, id: ID }, { key: TWO }] }],
  ["PERRON_API_KEYS", `${ONE},${ID}:${TWO}`, { apiKeys: [{ id: ID }, { key: TWO, id: ID }] }],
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
  ["PERRON_API_KEYS", `${ONE},short`],
  ["PERRON_API_KEYS", `${ID}:short`],
  ["PERRON_API_KEYS", `${ID}:`],
  ["PERRON_API_KEYS", "k".repeat(40)],
  ["PERRON_API_KEYS", `${TWO},${ID}:${TWO}`],
  ["PERRON_METRICS_KEY", "k".repeat(40)],
  ["PERRON_OAUTH_AUDIENCE", "api://perron"],
])("refuses %s=%s by name", (name, text) => {
  expect(() => accessOf({ [name]: text })).toThrow(name);
});

test("never repeats a key in an error", () => {
  expect(() => accessOf({ PERRON_API_KEYS: "my secret" })).toThrow(/^PERRON_API_KEYS cannot be this\./);
});

test.each(["PERRON_API_KEYS", "PERRON_OAUTH_ISSUER"])("refuses PERRON_AUTH=none beside %s", (name) => {
  expect(() => accessOf({ PERRON_AUTH: "none", [name]: `https://id.example/${ONE}` })).toThrow(
    `${name} asks for sign-in`,
  );
});
