import { describe, expect, test } from "vitest";
import { describeSchemas } from "../testing/schemas.ts";
import { loadProfiles } from "./load.ts";
import { fixedResourcesOf, PROFILE_NAMES, templatesOf } from "./profile.ts";

const OFFERING = { sells: true, directBooking: false };
const listingOf = async (name, offering) => (await loadProfiles([name], offering)).tools.map((tool) => tool.listing);
const repeatsIn = (names) => names.filter((name, index) => names.indexOf(name) !== index);

for (const name of ["eurotrain", "dvb", "sbb"]) {
  const listing = await listingOf(name, OFFERING);
  describe(name, () => describeSchemas(listing, (tool) => `__snapshots__/${name}/${tool}.json`));
}

const usual = (await listingOf("sbb", OFFERING)).map((tool) => JSON.stringify(tool));
const direct = await listingOf("sbb", { ...OFFERING, directBooking: true });
describe("sbb with direct booking", () =>
  describeSchemas(
    direct.filter((tool) => !usual.includes(JSON.stringify(tool))),
    (tool) => `__snapshots__/sbb-direct/${tool}.json`,
  ));

test("all profiles together have no clash", async () => {
  const all = await loadProfiles(PROFILE_NAMES, OFFERING);
  expect(repeatsIn(all.tools.flatMap(({ name, aliases = [] }) => [name, ...aliases]))).toEqual([]);
  expect(repeatsIn(all.prompts.map(({ name }) => name))).toEqual([]);
  expect(repeatsIn(all.resources.flatMap(({ schemes }) => schemes))).toEqual([]);
  expect(repeatsIn(fixedResourcesOf(all).map(({ uri }) => uri))).toEqual([]);
  expect(repeatsIn(templatesOf(all).map(({ uriTemplate }) => uriTemplate))).toEqual([]);
});

test("prompts that share a name take the same arguments", async () => {
  const profiles = await Promise.all(PROFILE_NAMES.map((name) => loadProfiles([name], OFFERING)));
  const prompts = profiles.flatMap((profile) => profile.prompts);
  const signatures = new Set(prompts.map((prompt) => [prompt, ...prompt.arguments].map(({ name }) => name).join()));
  expect(signatures.size).toBe(new Set(prompts.map(({ name }) => name)).size);
});

test.each(PROFILE_NAMES)("%s reminds of payment safety just when a tool of it changes a booking", async (name) => {
  for (const sells of [true, false]) {
    const { tools, prompts } = await loadProfiles([name], { ...OFFERING, sells });
    const changes = tools.some(({ kind }) => kind === "checkouts" || kind === "cancellations");
    expect(prompts.some((prompt) => prompt.name === "payment-safety-reminder")).toBe(changes);
  }
});
