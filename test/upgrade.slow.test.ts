import { cpSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FEED_FORMAT } from "../src/timetable/build/encoding.ts";
import { runPerron, servePerron, startPerron } from "./support/perron.ts";
import { scratchFolder } from "./support/scratch.ts";

const FOLDERS = { coast: "coast-7df1b8fbbf09", edited: "edited-352a00be9dad", plain: "plain-09146ed12d14" };

/** A data folder as release 0.1.0 wrote it. */
function setUp() {
  const dataDir = scratchFolder();
  const root = join(dataDir, "feeds");
  cpSync(new URL("../src/planner/store/testing/format-1", import.meta.url), root, { recursive: true });
  const launch = { dataDir, env: { PERRON_SOURCES: "feeds", PERRON_NOW: "2027-03-02T06:00:00Z" } };
  const formats = () =>
    Object.values(FOLDERS).map((name) => readFileSync(join(root, name, "compiled")).readUInt32LE(8));
  return { root, launch, formats };
}

test.each([
  ["over stdio", startPerron],
  ["over HTTP", servePerron],
])("a server %s compiles the feeds of an earlier release anew without being asked", async (_, start) => {
  const { launch, formats } = setUp();
  const { child, printed } = await start(launch);
  onTestFinished(() => child.kill());
  await printed(/(compiled a feed anew.*){3}/s, "stderr");
  expect(formats()).toEqual([FEED_FORMAT, FEED_FORMAT, FEED_FORMAT]);
});

test("a command waits for them, and says so", async () => {
  const { launch } = setUp();
  const first = await runPerron(["board", "plain:A"], launch);
  expect(first.stdout).toContain("Łódź");
  expect(first.stderr).toMatch(/^Preparing coast: 0%\n/);
  expect(await runPerron(["board", "plain:A"], launch)).toMatchObject({ code: 0, stderr: "" });
});

test("a feed that cannot be compiled is named where it may be missed, and the others answer", async () => {
  const { root, launch } = setUp();
  truncateSync(join(root, FOLDERS.coast, "gtfs.zip"), 300);
  const problem = /"coast" could not be read\. The file is a broken zip.*perron feeds update coast/;
  for (const stop of ["Sète", "coast:B", "43.4,3.7"]) {
    expect(await runPerron(["board", stop], launch)).toMatchObject({ code: 1, stderr: expect.stringMatching(problem) });
  }
  expect(await runPerron(["doctor"], launch)).toMatchObject({ code: 1, stdout: expect.stringMatching(problem) });
  expect((await runPerron(["board", "Mödling"], launch)).stdout).toContain("Vöslau");
});
