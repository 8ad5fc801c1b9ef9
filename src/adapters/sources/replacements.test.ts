import { once } from "node:events";
import { expect, test } from "vitest";
import { Run, toService } from "./motis/services.ts";
import { toService as fromOjp, ServiceXml } from "./ojp/read-service.ts";
import { withReplacements } from "./replacements.ts";
import { serviceOf } from "./vvo/run.ts";

const TRAIN = { mode: "regional", line: "RE1" };
const BUS = { mode: "bus", line: "230" };
const REPLACEMENT = { mode: "bus", line: "RB5", replaces: "rail" };
const HERE = { zone: "UTC" };
const ASKED = { time: 0, stop: HERE, from: HERE, to: HERE };

/** A service whose vehicles leave a minute apart, and which knows only modes. */
function serving(vehicles, { failsForBuses = false, stoppedAt = undefined } = {}) {
  const asked = [];
  const found = async ({ modes, count }) => {
    asked.push(modes);
    if (failsForBuses && modes.includes("bus")) throw new Error("down");
    const timed = vehicles.map((vehicle, at) => ({ ...vehicle, moment: { planned: at * 60_000 } }));
    return timed.filter(({ mode }) => !modes || modes.includes(mode)).slice(0, count);
  };
  const journeyOf = (one) => ({
    legs: [{ ...one, kind: "ride", from: { departure: one.moment }, to: { arrival: one.moment } }],
  });
  const source = withReplacements({
    name: "service",
    board: async (query) => ({ value: { entries: await found(query) }, credits: [] }),
    plan: async (query) => ({ value: { journeys: (await found(query)).map(journeyOf), stoppedAt }, credits: [] }),
  });
  return {
    asked,
    source,
    board: async (query) => (await source.board({ ...ASKED, ...query }, {})).value.entries.map(({ line }) => line),
    plan: async (query) =>
      (await source.plan({ ...ASKED, ...query }, {})).value.journeys.map(({ legs }) => legs[0].line),
  };
}

test.each(["board", "plan"])("a %s for trains has their replacement and no other bus", async (ask) => {
  expect(await serving([BUS, REPLACEMENT, TRAIN])[ask]({ modes: ["regional"], count: 3 })).toEqual(["RB5", "RE1"]);
  expect(await serving([REPLACEMENT])[ask]({ modes: ["tram"], count: 3 })).toEqual([]);
  expect(await serving([TRAIN], { failsForBuses: true })[ask]({ modes: ["regional"], count: 3 })).toEqual(["RE1"]);
});

test.each(["board", "plan"])("a %s says when the replacements could not be looked up", async (ask) => {
  const notesIf = async (failsForBuses) =>
    (await serving([TRAIN], { failsForBuses }).source[ask]({ ...ASKED, modes: ["regional"], count: 3 }, {})).notes;
  expect(await notesIf(true)).toEqual([{ code: "replacements_unknown", source: "service" }]);
  expect(await notesIf(false)).toBeUndefined();
});

test.each([
  ["board", 120],
  ["plan", 8],
])("a %s finds a replacement behind %i other buses", async (ask, buses) => {
  const service = serving([...Array(buses).fill(BUS), REPLACEMENT, TRAIN]);
  expect(await service[ask]({ modes: ["regional"], count: 2 })).toEqual(["RB5", "RE1"]);
});

test.each([
  ["board", "03:19"],
  ["plan", "00:11"],
])("a %s says where the buses were too many to look through", async (ask, clock) => {
  const { source } = serving([...Array(300).fill(BUS), REPLACEMENT, TRAIN]);
  expect((await source[ask]({ ...ASKED, modes: ["regional"], count: 2 }, {})).notes).toEqual([
    { code: "replacements_until", time: `1970-01-01T${clock}:00+00:00` },
  ]);
});

test("trains are not lost to a question for buses that hangs", async () => {
  const source = withReplacements({
    name: "service",
    board: async ({ modes }, { signal }) => {
      if (!modes.includes("bus")) return { value: { entries: [TRAIN] }, credits: [] };
      await once(signal, "abort");
      throw signal.reason;
    },
  });
  const turn = { signal: new AbortController().signal, turnEnds: performance.now() + 20 };
  expect(await source.board({ ...ASKED, modes: ["regional"], count: 3 }, turn)).toMatchObject({
    value: { entries: [TRAIN] },
    notes: [{ code: "replacements_unknown" }],
  });
});

test("a board has a replacement that is filed as a coach, once", async () => {
  const service = serving([{ ...REPLACEMENT, mode: "coach" }]);
  expect(await service.board({ modes: ["regional"], count: 3 })).toEqual(["RB5"]);
  expect(await service.board({ modes: ["regional", "coach"], count: 3 })).toEqual(["RB5"]);
});

test("a search that had to stop still says where, and has no replacement from beyond", async () => {
  const { source } = serving([TRAIN, REPLACEMENT, BUS, REPLACEMENT], { stoppedAt: 120_000 });
  expect((await source.plan({ ...ASKED, modes: ["regional"], count: 9 }, {})).value).toMatchObject({
    journeys: [{ legs: [TRAIN] }, { legs: [REPLACEMENT] }],
    stoppedAt: 120_000,
  });
});

test.each([[undefined], [["regional", "bus"]], [["ferry"]]])(
  "with the modes %j, the service is asked once",
  async (modes) => {
    const service = serving([TRAIN]);
    await service.plan({ modes, count: 3 });
    await service.board({ modes, count: 3 });
    expect(service.asked).toEqual([modes, modes]);
  },
);

test("MOTIS tells by the route type, and its signs are judged like a feed's", () => {
  const read = (more) =>
    toService(Run.parse({ tripId: "t", mode: "BUS", displayName: "RB5", tripTo: { name: "Calden" }, ...more }));
  expect(read({ routeType: 714, headsign: "4711" })).toMatchObject({ replaces: "rail", towards: "Calden" });
  expect(read({ routeType: 712, headsign: "Messe" })).toMatchObject({ school: true, towards: "Messe" });
  expect(read({ mode: "SUBURBAN", displayName: "S5", tripShortName: "S5 - 24531" })).toMatchObject({
    line: "S5",
    number: "24531",
  });
});

test("OJP tells by the submode", () => {
  const read = (BusSubmode) =>
    fromOjp(
      ServiceXml.parse({
        OperatingDayRef: "2027-01-14",
        JourneyRef: "j",
        Mode: { PtMode: "bus", BusSubmode },
        PublishedServiceName: "5",
      }),
      { situations: new Map() },
      [],
    );
  expect(
    ["railReplacementBus", "schoolBus", "localBus"].map(read).map(({ replaces, school }) => replaces ?? school),
  ).toEqual(["rail", true, undefined]);
});

test("VVO tells by the line", () => {
  expect(["SEV", "EV12", "62"].map((line) => serviceOf({ line, mode: "bus" }).replaces)).toEqual([
    "rail",
    "tram",
    undefined,
  ]);
});
