import { spawnSync } from "node:child_process";
import { createWriteStream, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { ZipFile } from "yazl";
import { randomFrom, writeCountry } from "./support/country.js";
import { median, percentile, printTable, timed, verdict } from "./support/figures.js";
import { addFeed, command, connect, freshSettings } from "./support/perron.js";

const USUAL_MILLIONS = 20;
const { values } = parseArgs({ options: { millions: { type: "string", default: String(USUAL_MILLIONS) } } });
const millions = Number(values.millions);
if (!(millions >= 3 && millions <= 100)) {
  console.error("--millions is the larger country's stop times, from 3 to 100. The smaller has a tenth of them.");
  process.exit(2);
}

const QUESTIONS = 100;
const REPORT_PEAK = ["--import", new URL("support/report-peak.js", import.meta.url).href];

async function zipOf(folder) {
  const zip = new ZipFile();
  for (const name of readdirSync(folder)) zip.addFile(join(folder, name), name, { compressionLevel: 1 });
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(`${folder}.zip`));
  rmSync(folder, { recursive: true });
  return `${folder}.zip`;
}

async function measure(size) {
  const env = { ...freshSettings(), PERRON_NOW: "2027-03-02T05:00:00+01:00" };
  const folder = join(env.PERRON_DATA_DIR, "country");
  const names = writeCountry(folder, size);
  const zip = await zipOf(folder);
  const imported = await timed(() => addFeed(zip, env, REPORT_PEAK));

  const random = randomFrom(2);
  const inCity = (city) => names[city][random(names[city].length)];
  /** Half within a city, half across the country. */
  function journey(index) {
    const city = random(names.length);
    return {
      from: inCity(city),
      to: inCity(index % 2 ? city : random(names.length)),
      time: `${6 + random(10)}:${10 + random(50)}`,
    };
  }
  let client;
  async function ask(name, args) {
    const result = await client.callTool({ name, arguments: args });
    if (result.isError && !/are both/.test(result.content[0].text)) throw new Error(result.content[0].text);
    return result.structuredContent;
  }

  const first = await timed(async () => {
    client = await connect([command], env);
    return ask("plan_journey", journey(0));
  });
  const [searches, plans] = [[], []];
  for (let index = 0; index < QUESTIONS; index++) {
    const name = inCity(random(names.length));
    // As typed, in lower case with a slip, and the street alone, which every city has.
    const query = [name, name.toLowerCase().replace(/(...)$/, "x$1"), name.split(" ")[1]][index % 3];
    searches.push((await timed(() => ask("find_places", { query }))).ms);
    plans.push(await timed(() => ask("plan_journey", journey(index))));
  }
  const serverMemory = spawnSync("ps", ["-o", "rss=", "-p", String(client.transport.pid)], { encoding: "utf8" }).stdout;
  await client.close();

  return {
    "Stop times": Number(/([\d,]+) stop times/.exec(imported.result)[1].replaceAll(",", "")),
    Stops: Number(/([\d,]+) stops/.exec(imported.result)[1].replaceAll(",", "")),
    "Import s": imported.ms / 1000,
    "Peak MB": (/peak (\d+) KiB/.exec(imported.result)[1] * 1024) / 1e6,
    "First answer ms": first.ms,
    "Server MB": (Number(serverMemory ?? Number.NaN) * 1024) / 1e6,
    "Name p95 ms": percentile(searches, 95),
    "Plan p50 ms": median(plans.map(({ ms }) => ms)),
    "Plan p95 ms": percentile(
      plans.map(({ ms }) => ms),
      95,
    ),
    "Plans found": plans.filter(({ result }) => result?.journeys.length).length,
  };
}

const [small, large] = [await measure(millions * 1e5), await measure(millions * 1e6)];
const AIMS = { "Name p95 ms": 20 };
const shown = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 });
printTable(
  "Generated countries",
  Object.keys(large).map((name) => ({
    Measure: name,
    Smaller: shown(small[name]),
    Larger: shown(large[name]),
    Growth: (large[name] / small[name]).toFixed(1),
    "Aim for the larger":
      name in AIMS && millions === USUAL_MILLIONS ? verdict(`under ${AIMS[name]}`, large[name] < AIMS[name]) : "",
  })),
);
