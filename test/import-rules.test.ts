import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { expect, test } from "vitest";
import { root } from "../scripts/project.js";
import { scratchFolder } from "./support/scratch.ts";

const ALLOWED = [
  "travel > ports",
  "model > lib",
  "travel/plan > travel/places",
  "planner > formats/gtfs",
  "planner/store > adapters/http",
  "adapters/sources/vvo > adapters/http",
  "adapters/sellers/osdm > adapters/sellers",
  "adapters/payments/sandbox > i18n",
  "mcp/tools > travel",
  "web > booking",
  "cli > app",
  "app > adapters/payments/stripe",
];
const FORBIDDEN = [
  "lib > model",
  "model > ports",
  "ports > travel",
  "travel > adapters/store",
  "travel/places > travel/plan",
  "booking > i18n",
  "booking > adapters/sellers/osdm",
  "timetable > formats/gtfs",
  "adapters/sources/vvo > adapters/sources/motis",
  "adapters/sources/vvo > timetable",
  "planner > travel",
  "planner > adapters/store",
  "adapters/sellers/osdm > adapters/payments/stripe",
  "adapters/payments/stripe > adapters/payments/payten",
  "adapters/mail > adapters/store",
  "mcp > planner",
  "email > web",
  "web > app",
  "cli > adapters/store",
  "utils > model",
  "mcp > mcp/testing",
];

test("the import check fails on each import against the architecture, and on no other", () => {
  const project = scratchFolder();
  function write(path, text) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  for (const [index, edge] of [...ALLOWED, ...FORBIDDEN].entries()) {
    const [from, to] = edge.split(" > ");
    write(`src/${to}/target.ts`, "export type Thing = string;");
    write(`src/${from}/${index}.ts`, `import type { Thing } from "./${posix.relative(from, `${to}/target.ts`)}";`);
  }
  write("src/model/hen.ts", 'import type { Egg } from "./egg.ts"; export type Hen = Egg[];');
  write("src/model/egg.ts", 'import type { Hen } from "./hen.ts"; export type Egg = Hen[];');

  const cruiser = join(root, "node_modules/dependency-cruiser/bin/dependency-cruise.mjs");
  const args = [cruiser, "src", "--config", join(root, ".dependency-cruiser.js")];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" });
  const refused = [...stdout.matchAll(/src\/(\S+)\/\d+\.ts\S*\s+→\s+\S*?src\/(\S+)\/target\.ts/g)];
  expect(new Set(refused.map(([, from, to]) => `${from} > ${to}`))).toEqual(new Set(FORBIDDEN));
  expect(stdout).toMatch(/no-cycle\S*: \S*src\/model\/(hen|egg)/);
  expect(status).toBeGreaterThan(0);
});
