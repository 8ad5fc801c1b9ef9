import { isAbsolute } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { version } from "../package.json";
import { runPerron } from "./support/perron.ts";
import { scratchFolder, writeFeed } from "./support/scratch.ts";

const VALLEY = {
  agency: "agency_name,agency_url,agency_timezone\nValley Lines,https://valley.example,Europe/Vienna",
  stops: "stop_id,stop_name,stop_lat,stop_lon\nA,Ahorn,47.0,15.0\nB,Birke,47.2,15.0",
  routes: "route_id,route_short_name,route_type\nR,R1,106\nX,X2,3",
  trips: "route_id,service_id,trip_id,wheelchair_accessible\nR,S,train,2\nX,S,bus,1",
  calendar_dates: "service_id,date,exception_type\nS,20200312,1",
  stop_times: `trip_id,arrival_time,departure_time,stop_id,stop_sequence
train,08:10:00,08:10:00,A,1
train,08:30:00,08:30:00,B,2
bus,08:20:00,08:20:00,A,1
bus,09:00:00,09:00:00,B,2`,
};

describe("with a feed added", () => {
  let dataDir: string;
  const env = { PERRON_NOW: "2020-03-12T08:00+01:00" };
  const run = (...args) => runPerron(args, { dataDir, env });
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);

  beforeAll(async () => {
    dataDir = scratchFolder();
    expect(await run("feeds", "add", writeFeed(VALLEY), "--name", "valley")).toMatchObject({ code: 0 });
  });

  test("plan prints the journey, and no log", async () => {
    const { code, stdout, stderr } = await run("plan", "Ahorn", "Birke");
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    for (const part of ["R1", "08:10", "08:30"]) expect(stdout).toContain(part);
    expect(stdout).not.toContain("cursor");
  });

  test.each([
    [["--time", "8:15"], "X2"],
    [["--arrive-by", "8:45"], "R1"],
    [["--modes", "tram, bus"], "X2"],
    [["--wheelchair"], "X2"],
    [["--bike", "--max-transfers", "0", "--min-transfer-minutes", "5", "--sort", "duration"], "R1"],
    [["--detail", "full", "--language", "de"], "R1"],
  ])("plan %j takes the %s", async (flags, line) => {
    const { journeys } = await json("plan", "Ahorn", "Birke", "--limit", "1", ...flags);
    expect(journeys.map((journey) => journey.legs[0].line)).toEqual([line]);
  });

  test.each([
    [["Ahorn"], ["08:10", "08:20"]],
    [["Ahorn", "--line", "x2", "--towards", "Birke"], ["08:20"]],
    [["Ahorn", "--modes", "rail"], ["08:10"]],
    [["Birke", "--arrivals", "--time", "8:45"], ["09:00"]],
  ])("board %j shows %j", async (args, times) => {
    const { departures, now } = await json("board", ...args);
    expect(now).toMatch(/^2020-03-12T08:00/);
    expect(departures.map(({ time }) => time.slice(11, 16))).toEqual(times);
  });

  test("flags count before and after the command", async () => {
    const flags = ["--data-dir", dataDir, "--sources", "feeds"];
    expect((await runPerron([...flags, "feeds", "list"])).stdout).toContain("valley");
    expect((await runPerron(["feeds", "list", ...flags])).stdout).toContain("valley");
    expect((await runPerron(["feeds", "list"])).stdout).not.toContain("valley");
  });

  test("the demo and the feed never mix", async () => {
    expect((await run("board", "Ahorn", "--demo")).stderr).toMatch(/^(?:AMBIGUOUS_PLACE|NOT_COVERED): (?!.*valley:)/);
    expect((await run("board", "Interlaken Ost")).stderr).toMatch(/^NOT_COVERED: /);
  });

  test.each([
    ["claude", "mcpServers"],
    ["cursor", "mcpServers"],
    ["vscode", "servers"],
  ])("connect %s prints a configuration that starts this installation", async (name, key) => {
    const { type, ...launch } = JSON.parse((await run("connect", name)).stdout)[key].perron;
    expect(type).toBe(name === "vscode" ? "stdio" : undefined);
    expect([launch.command, launch.args[0]].map(isAbsolute)).toEqual([true, true]);
    expect(launch.args.slice(1)).toEqual(["--data-dir", dataDir, "--sources", "feeds"]);

    const client = new Client({ name, version: "1" });
    await client.connect(new StdioClientTransport({ ...launch, cwd: scratchFolder(), stderr: "ignore" }));
    onTestFinished(() => client.close());
    const board = await client.callTool({ name: "get_departures", arguments: { stop: "Ahorn" } });
    expect(board.structuredContent.departures).toHaveLength(2);
  });
});

test("connect passes --demo on", async () => {
  const { stdout } = await runPerron(["connect", "claude", "--demo"]);
  expect(JSON.parse(stdout).mcpServers.perron.args).toContain("--demo");
});

test("connect puts a contact into the configuration, if it is one", async () => {
  const given = await runPerron(["connect", "claude", "--contact", "ops@rail.example"]);
  expect(JSON.parse(given.stdout).mcpServers.perron.env).toMatchObject({ PERRON_CONTACT: "ops@rail.example" });
  const wrong = await runPerron(["connect", "claude", "--contact", "ops@rail.example\r\nX: y"]);
  expect(wrong).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/--contact cannot be this/) });
});

test("demo takes its tour and, with no terminal attached, exits", async () => {
  const { code, stdout, stderr } = await runPerron(["demo", "--port", "0"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout.match(/(?<=^> )\w+/gm)).toEqual([
    "find_places",
    "plan_journey",
    "get_trip",
    "get_departures",
    "get_departures",
    "get_trip",
    "check_journey",
    "get_offers",
    "start_checkout",
  ]);
  expect(stdout).toContain("Bern");
  expect(stdout).toMatch(/\/checkout\/PN-.*For a link that stays up, run "perron demo" in a terminal/s);
});

test("--version and --help", async () => {
  expect(await runPerron(["--version"])).toEqual({ code: 0, stdout: `${version}\n`, stderr: "" });
  expect((await runPerron(["plan", "--help"])).stdout).toMatch(/--arrive-by.*--data-dir/s);
});

test.each([
  [[], { PERRON_SOURCES: "hafas" }, /PERRON_SOURCES cannot be "hafas"\. Allowed: .*feeds/],
  [["serve", "--port", "0"], { PERRON_NOW: "noon" }, /PERRON_NOW cannot be "noon"\. Allowed: an ISO 8601 time/],
  [["feeds", "list", "--sources", "hafas"], {}, /--sources \(PERRON_SOURCES\) cannot be/],
  [["serve", "--port", "eighty"], {}, /--port cannot be "eighty"\. Allowed: a number/],
  [["paln"], {}, /no command "paln".*plan/],
  [["plan", "Bern"], {}, /Missing required argument 'to'\. See "perron plan --help"/],
  [["plan", "Bern", "Thun", "--tme", "8:00"], {}, /--tme.*--time/],
  [["board", "Bern", "--demo", "--limit", "many"], {}, /limit/],
  [["connect", "emacs"], {}, /claude, cursor, vscode/],
  [["feeds", "add"], {}, /See "perron feeds add --help"/],
])("%j with %j fails with one line that names the cause", async (args, env, cause) => {
  const { code, stdout, stderr } = await runPerron(args, { env });
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(/^INVALID_INPUT: .+\n$/);
  expect(stderr).toMatch(cause);
});
