import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { stationTableForVite } from "./scripts/station-table.js";

const againstTheBuild = { globalSetup: "test/support/build.ts", testTimeout: 60_000, hookTimeout: 60_000 };

const projects = [
  { name: "unit", include: ["src/**/*.test.ts"], testTimeout: 30_000 },
  { ...againstTheBuild, name: "flows", include: ["test/**/*.test.ts"], exclude: ["test/{real,live,install}/**"] },
  { ...againstTheBuild, name: "real", include: ["test/real/**/*.test.ts"], testTimeout: 300_000, hookTimeout: 300_000 },
  { name: "install", include: ["test/install/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
];

// It asks the public services, so a bare `vitest` or an editor's "run all" must not find it.
if (process.env.npm_lifecycle_event === "test:live") {
  projects.push({ ...againstTheBuild, name: "live", include: ["test/live/**/*.test.ts"] });
}

// Flows mostly wait for the processes that they start, so every core takes a worker.
export default defineConfig({
  test: {
    maxWorkers: availableParallelism(),
    projects: projects.map((test) => ({ plugins: [stationTableForVite], test })),
  },
});
