import { expect, test } from "vitest";
import { readSettings } from "../settings.ts";

const KEY = "k".repeat(32);

test.each([
  [
    { PERRON_SELLERS: "Sandbox,", PERRON_PAYMENTS: "SANDBOX" },
    { sellers: [{ name: "sandbox" }], gateway: { test: true } },
  ],
  [{}, { ratesUrl: expect.stringMatching(/^https:.*eurofxref-daily.xml$/) }],
  [{ PERRON_ECB_URL: "None" }, { ratesUrl: undefined }],
  [{}, { dailyCaps: ["CHF", "EUR"].map((currency) => ({ minor: 100_000, currency })) }],
  [{ PERRON_DIRECT_BOOKING_CAP: "50chf, 0 EUR" }, { dailyCaps: [{ minor: 5000, currency: "CHF" }, { minor: 0 }] }],
  [{ PERRON_DIRECT_BOOKING_CAP: "Off" }, { dailyCaps: undefined }],
  [{ PERRON_FEE_PERCENT: "0" }, { feePercent: 0 }],
  [{ PERRON_FEE_PERCENT: "2,5 %" }, { feePercent: 2.5 }],
  [{ PERRON_RETENTION_DAYS: "0" }, { retentionDays: 0 }],
  [{ PERRON_PUBLIC_URL: "HTTPS://Tickets.Example:443/" }, { publicUrl: "https://tickets.example" }],
  [{ PERRON_SMTP_URL: "smtp://me%40shop:p%2Fw@mail.example:587" }, { smtpUrl: expect.stringContaining("p%2Fw") }],
  [{ PERRON_MAIL_FROM: '"Rail, Ltd" <a@shop.example>' }, { mailFrom: '"Rail, Ltd" <a@shop.example>' }],
  [{ PERRON_TERMS_URL: "https://shop.example/?p=7#a" }, { operator: { termsUrl: "https://shop.example/?p=7#a" } }],
  [{ PERRON_DATA_KEY: `${KEY}\n` }, { dataKey: KEY }],
])("reads %j", (env, expected) => {
  expect(readSettings(env).booking).toMatchObject(expected);
});

test.each([
  ["PERRON_SELLERS", "sandbox", "needs PERRON_PAYMENTS"],
  ["PERRON_PAYMENTS", "sandbox", "needs PERRON_SELLERS"],
  ["PERRON_SELLERS", "constructor", "Allowed: a comma list of sandbox"],
  ["PERRON_FEE_PERCENT", "-1", "from 0 to 100"],
  ["PERRON_FEE_PERCENT", "100.01", "from 0 to 100"],
  ["PERRON_FEE_PERCENT", "1.234", "two decimals"],
  ["PERRON_RETENTION_DAYS", "1.5", "whole number"],
  ["PERRON_SANDBOX_FAIL", "confirm:explode", "not a sandbox fault"],
])("refuses %s=%s", (name, value, reason) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} .*${reason}`));
});

test.each([
  ["PERRON_SMTP_URL", "me:hush@mail.example"],
  ["PERRON_SMTP_URL", "smtp://me:1/hush@mail.example"],
  ["PERRON_SMTP_URL", "smtp://me:hush@mail.example?ignoreTLS=true"],
  ["PERRON_DATA_KEY", "hush"],
  ["PERRON_PUBLIC_URL", "https://tickets.example/hush"],
  ["PERRON_TERMS_URL", "javascript:hush()"],
  ["PERRON_MAIL_FROM", "hush@shop.example\nBcc: b@shop.example"],
  ["PERRON_SUPPORT_EMAIL", "hush@shop.example, b@shop.example"],
])("refuses %s=%j without repeating it", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^(?!.*hush)${name} cannot be this`));
});

test("the demo sells through the sandbox, with no exchange rates and no mail server", () => {
  const env = { PERRON_PAYMENTS: "sandbox", PERRON_SMTP_URL: "smtp://mail.example" };
  expect(readSettings(env, { demo: true }).booking).toMatchObject({
    sellers: [{ name: "sandbox" }],
    gateway: { name: "sandbox" },
    ratesUrl: undefined,
    smtpUrl: undefined,
  });
});

test.each(["500", "1,000 CHF", "5 CHF,6 CHF", "5 ABC", "-5 CHF"])("a daily cap of %s stops the start", (cap) => {
  expect(() => readSettings({ PERRON_DIRECT_BOOKING_CAP: cap }, {})).toThrow("PERRON_DIRECT_BOOKING_CAP");
});
