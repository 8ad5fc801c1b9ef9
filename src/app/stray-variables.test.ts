import { expect, test } from "vitest";
import { inspectSettings, readSettings } from "./settings.ts";

test.each([
  ["PERRON_API_KEY", "PERRON_API_KEYS"],
  ["PERRON_APIKEYS", "PERRON_API_KEYS"],
  ["PERRON_KEY_API", "PERRON_API_KEYS"],
  ["perron_api_keys", "PERRON_API_KEYS"],
  ["PERON_API_KEYS", "PERRON_API_KEYS"],
  ["PERRON_PROFILES", "PERRON_PROFILE"],
  ["PERRON_AUHT", "PERRON_AUTH"],
  ["PERRON_AUTH_ISSUER", "PERRON_OAUTH_ISSUER"],
  ["PERRON_TRUSTED_PROXY", "PERRON_TRUSTED_PROXIES"],
  ["PERRON_DATABASE_URI", "PERRON_DATABASE_URL"],
  ["PERRON_URL_PUBLIC", "PERRON_PUBLIC_URL"],
  ["PERRON_STRIPE_WEBHOK_SECRET", "PERRON_STRIPE_WEBHOOK_SECRET"],
  ["PERRON_RAILEUROPE_TEST", "PERRON_RAIL_EUROPE_TEST"],
])("%s stops the start, and names %s but not its value", (name, meant) => {
  const [{ message }] = inspectSettings({ [name]: "hush" }, {}).faults;
  expect(message).toBe(`${name} is no setting. Rename it to ${meant}, or remove it.`);
});

test.each(["PERRON", "PERRON_REDIS", "PERRON_DATABASE", "PERRON_DEMO", "PERRON_MOTIS"])(
  "what Kubernetes adds for the service %s is ignored",
  (service) => {
    const endings = "SERVICE_HOST SERVICE_PORT SERVICE_PORT_HTTP PORT PORT_8787_TCP PORT_8787_TCP_ADDR".split(" ");
    const env = Object.fromEntries(endings.map((ending) => [`${service}_${ending}`, "tcp://10.0.0.1:8787"]));
    expect(inspectSettings(env, {})).toMatchObject({ faults: [], strays: [] });
  },
);

test("a name that is far from every setting, or is empty, stops nothing", () => {
  const env = { PERRON_VERSION: "1", PERRON_IMAGE: "x", PERRON_URL: "x", PERRON_HOST: "x", PERRON_API_KEY: "" };
  expect(readSettings(env)).toEqual(readSettings({}));
});
