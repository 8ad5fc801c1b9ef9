import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { parse } from "yaml";
import { RAILWAYS } from "../../src/adapters/sources/ojp/ids.ts";
import { context, openOjp } from "../../src/adapters/sources/ojp/testing/open.ts";
import { MODES } from "../../src/model/mode.ts";
import { fakeOjp } from "../fakes/ojp.ts";
import { swissWorld } from "../fakes/world.ts";

const SERVICES = "../shared/services";
const HOSTILE = `</Name><x a="'">&amp; ]]> <!-- \u0000\u001b\ud800\uffff Zürich 🚂`;
const time = Date.parse("2027-02-01T08:00:20+01:00");
const position = { lat: 46.951, lon: 7.6 };
const stop = { id: "ojp:8599003", name: HOSTILE, kind: "stop", zone: "Europe/Zurich" };
const address = { ...stop, id: "46.951,7.6", kind: "address", position };

const fake = await fakeOjp(swissWorld());
afterAll(() => fake.close());

function schemaFaults(xml) {
  const args = ["--noout", "--nonet", "--schema", `${SERVICES}/ojp/spec/xsd/OJP.xsd`, "-"];
  const { error, status, stderr } = spawnSync("xmllint", args, { input: xml, encoding: "utf8" });
  if (error) throw new Error("This test needs xmllint, from libxml2-utils.", { cause: error });
  return status === 0 ? "" : stderr;
}

async function sentBy(question) {
  const before = fake.requests.length;
  await question(openOjp(fake, time));
  return fake.requests.slice(before);
}

const plan = { from: address, to: stop, time, count: 3, arriveBy: false };
const filters = { maxTransfers: 0, minTransferMinutes: 10, wheelchair: true, bike: true };
const modes = MODES.filter((mode) => mode !== "other");
const board = { stop, time, count: 3, arrivals: true };

test.each([
  ["a name", (ojp) => ojp.findPlaces({ text: HOSTILE, limit: 5 }, { ...context, language: "fr-CH" })],
  ["a town", (ojp) => ojp.findPlaces({ text: "Bern", kind: "city", limit: 5 }, { ...context, language: HOSTILE })],
  ["nearby stops and their lines", (ojp) => ojp.findPlaces({ near: position, limit: 1, withLines: true }, context)],
  ["an id", (ojp) => ojp.place("ojp:ch:1:sloid:99001:1:1", context)],
  ["arrivals", (ojp) => ojp.board({ ...board, modes, towards: "Ahorntal" }, context)],
  ["a plan", (ojp) => ojp.plan(plan, context)],
  ["a plan with every filter", (ojp) => ojp.plan({ ...plan, ...filters, modes, arriveBy: true }, context)],
  ["a run", (ojp) => ojp.trip({ source: "ojp", key: "2027-02-01/ch:1:sjyid:100001:629-001" }, context)],
])("the request for %s fits the schema", async (_, question) => {
  const requests = await sentBy(question);
  expect(requests.length).toBeGreaterThan(0);
  for (const { text } of requests) expect(schemaFaults(text)).toBe("");
});

test("a run with an impossible reference is unknown without a request", async () => {
  const ask = async (ojp) => {
    const { value } = await ojp.trip({ source: "ojp", key: `2027-02-01/${HOSTILE}` }, context);
    expect(value).toBeUndefined();
  };
  expect(await sentBy(ask)).toEqual([]);
});

test("the schema check refuses a request that is known to be invalid", () => {
  const invalid = readFileSync(`${SERVICES}/ojp/recorded/pairs/location-by-ref.request.xml`, "utf8");
  expect(schemaFaults(invalid)).toContain("fails to validate");
});

const formationSpec = parse(readFileSync(`${SERVICES}/swiss-formation/spec/openapi.yaml`, "utf8"));

function fitsFormationSpec(path, query) {
  const operation = formationSpec.paths[path.replace("/formation", "")]?.get;
  if (!operation || operation.deprecated) return false;
  const { parameters } = operation;
  return (
    Object.keys(query).every((key) => parameters.some(({ name }) => name === key)) &&
    parameters.every(({ name, required, schema }) =>
      query[name] ? (schema.enum?.includes(query[name]) ?? true) : !required,
    )
  );
}

test("the formation request fits its OpenAPI file, for every railway", async () => {
  const ref = { source: "ojp", key: "2027-02-01/ch:1:sjyid:100001:regional-9" };
  const [, request] = await sentBy((ojp) => ojp.trip(ref, context, { formation: {} }));
  const query = Object.fromEntries(request.query);
  expect([request.method, query]).toEqual(["GET", { evu: "SBBP", operationDate: "2027-02-01", trainNumber: "4109" }]);
  for (const { evu } of RAILWAYS) expect(fitsFormationSpec(request.path, { ...query, evu })).toBe(true);
  expect(fitsFormationSpec(request.path, { ...query, evu: "sbbp" })).toBe(false);
  expect(fitsFormationSpec(request.path, { evu: "SBBP" })).toBe(false);
});
