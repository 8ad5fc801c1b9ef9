import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median, percentile, printTable, timed, verdict } from "./support/figures.js";
import { command, connect, freshSettings } from "./support/perron.js";
import { shared } from "./support/samples.js";

const AIM_P95_MS = 20;
/** Together under the smallest rate budget, OJP's 50 a minute. */
const [WARM_UP, CALLS] = [8, 40];
/** VVO takes 20 requests a second, and a wait for that budget is no cost of ours. */
const PAUSE_MS = 60;

/** Each service's largest recorded plan: where its first time is found, and two points that the service covers. */
const RECORDINGS = [
  ["motis", "older/v1-plan-paris.json", "/plan", /"startTime":\s*"(.+?)"/, ["51.04,13.73", "51.06,13.75"]],
  [
    "vvo",
    "2025-trips-train-tram.json",
    "/tr/trips",
    /"DepartureTime":\s*"\\?\/Date\((\d+)/,
    ["51.04,13.73", "51.06,13.75"],
  ],
  ["ojp", "2024-trip-stop-not-serviced.xml", "/", /<StartTime>(.+?)</, ["46.95,7.44", "47.38,8.54"]],
];

/** For VVO's look-up of a point and its route changes, which are asked once and then cached. */
const BY_THE_WAY = {
  Status: { Code: "Ok" },
  PointStatus: "Identified",
  Points: ["coord:4621643:5657517:NAV4:Here|c||Here|5657517|4621643|0||"],
  Changes: [],
};

const rows = [];
for (const [name, file, path, firstTime, [from, to]] of RECORDINGS) {
  const recording = readFileSync(join(shared, "services", name, "recorded", file));
  const written = firstTime.exec(recording.toString())[1];
  const start = new Date(Number(written) || written).getTime();
  let requests = 0;
  const server = createServer((request, response) => {
    if (!request.url.split("?")[0].endsWith(path)) return response.end(JSON.stringify(BY_THE_WAY));
    requests++;
    response.end(recording);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  const settings = {
    PERRON_SOURCES: name,
    [`PERRON_${name.toUpperCase()}_URL`]: url,
    PERRON_NOW: new Date(start - 7200_000).toISOString(),
  };
  const client = await connect([command], {
    ...freshSettings(),
    ...settings,
    ...(name === "ojp" && { PERRON_OJP_KEY: "key" }),
  });
  await client.listTools();

  const own = [];
  for (let call = 0; call < WARM_UP + CALLS; call++) {
    // Another minute each time, so that no cache answers.
    const question = { from, to, time: new Date(start - (call + 1) * 60_000).toISOString(), limit: 1 };
    await sleep(PAUSE_MS);
    const before = requests;
    const { result, ms } = await timed(() => client.callTool({ name: "plan_journey", arguments: question }));
    // The first call also asks for the way on from a tight change, which is then cached.
    if (!result.structuredContent?.journeys.length || (call >= WARM_UP && requests !== before + 1)) {
      throw new Error(`${name} made ${requests - before} requests and answered: ${result.content[0].text}`);
    }
    const upstream = await timed(async () => (await fetch(url + path)).arrayBuffer());
    if (call >= WARM_UP) own.push(ms - upstream.ms);
  }
  await client.close();
  server.closeAllConnections();
  server.close();

  const p95 = percentile(own, 95);
  rows.push({
    Source: name,
    "Reply KB": Math.round(recording.length / 1000),
    "p50 ms": median(own).toFixed(1),
    "p95 ms": p95.toFixed(1),
    Aim: verdict(`p95 under ${AIM_P95_MS}`, p95 < AIM_P95_MS),
  });
}
printTable("Perron's own cost in a plan_journey call to a service", rows);
