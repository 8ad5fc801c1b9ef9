import { spawnSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";

const BENCHMARKS = ["router", "start", "import", "live", "sources", "scale", "wide"];

const asked = process.argv.slice(2);
const firstOption = asked.findIndex((word) => word.startsWith("-"));
const options = firstOption < 0 ? [] : asked.splice(firstOption);
if (options.length > 0 && !["wide", "scale", "live"].includes(asked.join())) {
  console.error(
    "Only wide, live and scale take options, one at a time, as in: npm run bench -- wide --help, or scale --millions 100",
  );
  process.exit(2);
}
const unknown = asked.find((name) => !BENCHMARKS.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${BENCHMARKS.join(", ")}.`);
  process.exit(2);
}

const machine = `${cpus().length} × ${cpus()[0]?.model}, ${process.platform} ${process.arch}`;
console.log(`Node ${process.version}, ${machine}, load ${loadavg()[0].toFixed(1)}`);

// A process each, so that none inherits another's heap or warm code.
for (const name of asked.length > 0 ? asked : BENCHMARKS) {
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.js`), ...options], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
