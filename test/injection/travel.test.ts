import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SOURCES } from "../fakes/sources.ts";
import { connect } from "../support/client.ts";
import { runPerron } from "../support/perron.ts";
import { addHostileFeed, NOW } from "./hostile-feed.ts";
import {
  expectAbsent,
  expectArrived,
  expectData,
  expectInert,
  expectQuoted,
  PLANTED_ID,
  planted,
  plantedError,
  plantedUrl,
  planting,
} from "./planted.ts";
import { inspector, readResource, tourTravel } from "./tours.ts";

describe("a hostile feed", () => {
  const env = { PERRON_SOURCES: "feeds", PERRON_NOW: NOW };
  const dialogs = [];
  let dataDir: string;
  let perron: Awaited<ReturnType<typeof connect>>;

  beforeAll(async () => {
    dataDir = await addHostileFeed();
    const elicit = (params) => dialogs.push(params) && { action: "decline" };
    perron = await connect({ dataDir, env, elicit });
  });
  afterAll(() => perron?.close());

  test("stays data in every travel tool and resource, and its ids still lead back", async () => {
    await tourTravel(perron, { place: ["id"], run: ["firm", "detail", "url"] });
    expectArrived(await readResource(perron, "status"), ["firm"], "the status");
  });

  test("stays data in a choice of places, and in the error that follows no choice", async () => {
    const error = await inspector(perron).refused("get_departures", { stop: "Dornbach" }, /^AMBIGUOUS_PLACE/);
    expectArrived(error, ["stop", "id"], "the error");
    const [{ message, requestedSchema }] = dialogs;
    expectQuoted(message, "the question");
    expectInert(requestedSchema, "the choices");
    expectArrived(requestedSchema, ["stop", "line"], "the choices");

    const [, id] = /\(id "([^"]+)"\)/.exec(error);
    expect((await perron.ask("get_departures", { stop: id })).stop.name).toMatch(/^Dornbach/);
  });

  test.each([
    ["Ahorn", "stop"],
    ["Dornbach", "id"],
  ])("stays data in the completions of %s, which can be sent back", async (value, field) => {
    const ref = { type: "ref/resource", uri: "perron://departures/{stop}" };
    const { values } = (await perron.client.complete({ ref, argument: { name: "stop", value } })).completion;
    expectInert(values, "completions");
    expectArrived(values, [field], "completions");
    expect((await perron.ask("get_departures", { stop: values[0] })).stop.name).toContain(value);
  });

  test("stays quoted when a model passes it on to a prompt or as a wrong argument", async () => {
    const stop = planted("stop");
    const prompt = await perron.client.getPrompt({ name: "departure-board", arguments: { stop } });
    expectQuoted(prompt, "the prompt");
    const error = await inspector(perron).refused(
      "get_departures",
      { stop: "Ahorntal", time: stop.slice(0, 90) },
      /^INVALID/,
    );
    for (const output of [prompt, error]) expectArrived(output, ["stop"], "what came back");
  });

  test.each([
    ["board Ahorntal", ["stop", "id", "line", "sign", "quay", "alert", "url", "firm"]],
    ["plan Ahorntal Dornbach --json", ["stop", "id", "line", "sign", "quay", "alert", "url", "firm"]],
    ["board Dornbach", ["stop", "id"]],
  ])("cannot steer the terminal in perron %s", async (command, fields) => {
    const { stdout, stderr } = await runPerron(command.split(" "), { dataDir, env });
    const output = command.endsWith("--json") ? JSON.parse(stdout) : stdout + stderr;
    (command.endsWith("--json") ? expectData : expectQuoted)(output, command);
    expectArrived(output, fields, command);
  });
});

const SERVICES = {
  motis: {
    fields: {
      displayName: "line",
      routeShortName: "line",
      headsign: "sign",
      track: "quay",
      scheduledTrack: "quay",
      agencyName: "firm",
      descriptionText: "detail",
    },
    has: { found: ["area"], place: ["id"], run: ["firm", "detail", "url"] },
    prepare: (body) =>
      body
        .replaceAll('"Talkreis"', JSON.stringify(planted("area")))
        .replaceAll('"headerText"', `"url":${JSON.stringify(plantedUrl("url"))},"headerText"`),
  },
  vvo: {
    fields: { LineName: "line", Direction: "sign", TrainNumber: "no", Description: "detail" },
    has: { run: ["detail"], reach: false },
    prepare: (body) =>
      body.replace(/"Name":"(RE 1|7|61)"/g, (_, line) => `"Name":${JSON.stringify(`${line} ${planted("line")}`)}`),
  },
  ojp: {
    fields: { PublishedServiceName: "line", DestinationText: "sign", OriginText: "stop", PlannedQuay: "quay" },
    has: { reach: false },
  },
};

test.each(Object.keys(SERVICES))("hostile text from %s stays data, and its errors are not passed on", async (name) => {
  const { fields, has, prepare = (body) => body } = SERVICES[name];
  const world = SOURCES[name].makeWorld();
  for (const stop of world.stops) {
    stop.name += ` ${planted("stop")}`;
    if (name === "motis") stop.id += ` ${PLANTED_ID}`;
    if (name === "vvo") stop.platform = planted("quay");
  }
  for (const run of world.runs) run.alert = planted("alert");
  const { fake, env } = await SOURCES[name].start(world);
  onTestFinished(fake.close);
  fake.alter((reply) => planting(fields)({ ...reply, body: prepare(reply.body) }));
  const perron = await connect({ env: { ...env, PERRON_SOURCES: name, PERRON_NOW: NOW } });
  onTestFinished(perron.close);
  await tourTravel(perron, has);

  for (const status of [200, 400]) {
    const asked = fake.requests.length;
    fake.alter(plantedError(status));
    const error = await inspector(perron).refused("find_places", { query: `Eschen ${status}` }, /^[A-Z_]+: /);
    expect(fake.requests.length).toBeGreaterThan(asked);
    expectAbsent([error, await readResource(perron, "status"), perron.log()], `after HTTP ${status}`);
  }
});
