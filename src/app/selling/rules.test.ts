import { expect, test } from "vitest";
import { sourcesInUse } from "../services.ts";
import { readSettings } from "../settings.ts";
import { orderFiles } from "./databases.ts";
import { sellingFaults } from "./rules.ts";

const FOR_LIVE = {
  PERRON_PUBLIC_URL: "https://tickets.example",
  PERRON_SMTP_URL: "smtps://mail.example",
  PERRON_MAIL_FROM: "tickets@tickets.example",
  PERRON_OPERATOR_NAME: "Rail Shop",
  PERRON_SUPPORT_EMAIL: "help@tickets.example",
  PERRON_TERMS_URL: "https://tickets.example/terms",
  PERRON_PRIVACY_URL: "https://tickets.example/privacy",
};
const live = (name) => ({ name, test: false, missing: [] });
const sandbox = { name: "sandbox", test: true, missing: [] };

function selling(env, sellers = [live("rail")], gateway = live("bank")) {
  const settings = readSettings(env);
  return { ...settings, booking: { ...settings.booking, sellers, gateway } };
}
const faults = (settings, overStdio = false) => sellingFaults(settings, { overStdio });

test("test selling needs nothing more, and runs anywhere at any time", () => {
  expect(faults(selling({ PERRON_NOW: "2027-01-01T00:00Z" }, [sandbox], sandbox), true)).toEqual([]);
});

test("live selling starts under serve with all its settings", () => {
  expect(faults(selling(FOR_LIVE))).toEqual([]);
  expect(faults(selling(FOR_LIVE), true)).toEqual([expect.stringContaining('Use "perron serve"')]);
});

test.each(Object.keys(FOR_LIVE))("live selling needs %s", (name) => {
  expect(faults(selling({ ...FOR_LIVE, [name]: "" }))).toEqual([`Live selling needs ${name}. Set it.`]);
});

test.each([
  [{ PERRON_PUBLIC_URL: "http://tickets.example" }, "an https PERRON_PUBLIC_URL"],
  [{ PERRON_NOW: "2027-01-01T00:00Z" }, "Unset PERRON_NOW"],
  [{ PERRON_SOURCES: "feeds,motis" }, "Set PERRON_MOTIS_URL"],
])("live selling refuses %j", (env, advice) => {
  expect(faults(selling({ ...FOR_LIVE, ...env }))).toEqual([expect.stringContaining(advice)]);
});

test.each([
  [[live("rail")], sandbox, "rail is live, sandbox is test"],
  [[sandbox], live("bank"), "sandbox is test, bank is live"],
  [[live("rail"), sandbox], live("bank"), "rail is live, sandbox is test, bank is live"],
])("live and test never mix (%#)", (sellers, gateway, kinds) => {
  expect(faults(selling(FOR_LIVE, sellers, gateway))).toEqual([expect.stringContaining(kinds)]);
});

test.each([true, false])("a provider's unset settings are named (test: %s)", (test) => {
  const seller = { name: "rail", test, missing: ["PERRON_RAIL_ID", "PERRON_RAIL_SECRET"] };
  expect(faults(selling(FOR_LIVE, [seller], { name: "bank", test, missing: ["PERRON_BANK_KEY"] }))).toEqual([
    "rail needs PERRON_RAIL_ID, PERRON_RAIL_SECRET. Set them.",
    "bank needs PERRON_BANK_KEY. Set it.",
  ]);
});

test("live selling uses motis only at a URL that was given", () => {
  const own = selling({ ...FOR_LIVE, PERRON_MOTIS_URL: "https://motis.example", PERRON_SOURCES: "motis" });
  expect(faults(own)).toEqual([]);
  expect(sourcesInUse({ ...own, sources: undefined })).toContain("motis");
  expect(sourcesInUse(selling(FOR_LIVE))).toEqual(["feeds", "vvo"]);
  expect(sourcesInUse(selling({}, [sandbox], sandbox))).toContain("motis");
});

test("live, test and demo orders have a folder each", () => {
  const kinds = [selling(FOR_LIVE), selling({}, [sandbox], sandbox), readSettings({}, { demo: true })];
  expect(new Set(kinds.map((settings) => orderFiles(settings).folder)).size).toBe(3);
});

const DIRECT = { PERRON_DIRECT_BOOKING: "true", PERRON_PROFILE: "sbb" };
const onContract = { ...live("rail"), billsContract: true };

test.each([undefined, "none"])("direct booking needs no gateway (PERRON_PAYMENTS: %s)", (name) => {
  const { booking } = readSettings({ ...DIRECT, PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: name });
  expect(booking.gateway).toMatchObject({ name: "none", test: true });
});

test.each([
  [{ ...DIRECT, PERRON_SELLERS: "sandbox", PERRON_PROFILE: "perron" }, "needs the sbb profile"],
  [DIRECT, "needs a seller that bills a contract"],
  [{ PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "none" }, "needs PERRON_PAYMENTS"],
  [{ PERRON_PROFILE: "eurotrain" }, "eurotrain profile"],
  [{ ...DIRECT, PERRON_SELLERS: "sandbox", PERRON_PROFILE: "sbb,eurotrain" }, "eurotrain profile"],
])("%j does not start", (env, advice) => {
  expect(() => readSettings(env)).toThrow(advice);
});

test("live direct booking needs sign-in, and a gateway for the sellers that bill no contract", () => {
  const direct = (env, ...providers) =>
    faults({ ...selling({ ...FOR_LIVE, PERRON_PROFILE: "sbb", ...env }, ...providers), directBooking: true });
  const signedIn = { PERRON_OAUTH_ISSUER: "https://login.example" };
  expect(direct({ PERRON_AUTH: "none" }, [onContract])).toEqual([expect.stringContaining("needs sign-in")]);
  expect(direct(signedIn, [onContract, live("coach")])).toEqual([]);
  expect(direct(signedIn, [live("coach")])).toEqual([expect.stringContaining("bills a contract")]);
  expect(direct(signedIn, [onContract, live("coach")], live("none"))).toEqual([
    expect.stringContaining("coach are paid by card"),
  ]);
});
