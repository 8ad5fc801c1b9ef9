import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { batchCaller, sessionCaller, statelessCaller } from "./load/caller.js";
import { crowd, failuresText, several } from "./load/crowd.js";
import { questionsOn } from "./load/questions.js";
import { startServer } from "./load/servers.js";
import { median, percentile, printTable, verdict } from "./support/figures.js";
import { addFeed, command, freshSettings } from "./support/perron.js";
import { feedPath } from "./support/samples.js";
import { bundled } from "./support/workshop.js";

const FEED = "sncb";
const AIM_SHARE = 0.4;
/** Of a quiet caller's p95, beside a greedy one. */
const AIM_SLOWDOWN = 3;
/** Of the heap, from the second minute to the fifth. */
const FLAT_GROWTH = 0.05;

const questions = questionsOn(FEED);
// Limits are counted as usual, but all the load comes from one address.
const limits = "travel=1000000,sessions=1000000,other=1000000";
const env = {
  ...freshSettings(),
  PERRON_NOW: `${questions.date}T04:00:00Z`,
  PERRON_RATE_LIMITS: limits,
  PERRON_TRUSTED_PROXIES: "127.0.0.1",
};
addFeed(feedPath(FEED), env);
const perron = await startServer(command, ["serve", "--port", "0"], env);
while (!(await fetch(new URL("/readyz", perron.url))).ok) await sleep(100);

const asking = (count, url, question, newCaller = statelessCaller) =>
  several(count, async () => {
    const call = await newCaller(url);
    return () => call(...question());
  });

const latencies = ({ times, failures, perSecond }) => ({
  "Calls a second": perSecond.toFixed(0),
  "p50 ms": median(times).toFixed(1),
  "p99 ms": percentile(times, 99).toFixed(1),
  Failures: failuresText(failures),
});

async function rate() {
  const bare = await startServer(await bundled("bare-http-server.js"), [], {});
  const rows = [];
  for (const [client, newCaller] of Object.entries({ 2026: statelessCaller, "2025 session": sessionCaller })) {
    const boards = await asking(16, perron.url, questions.board, newCaller);
    const nothing = await asking(16, bare.url, () => ["nothing", questions.board()[1]], newCaller);
    const rounds = [];
    for (let round = 0; round <= 5; round++) rounds.push([await crowd(boards, 3), await crowd(nothing, 3)]);
    const counted = rounds.slice(1);
    const share = median(counted.map(([ours, theirs]) => ours.perSecond / theirs.perSecond));
    rows.push({
      Client: client,
      "Boards a second": median(counted.map(([ours]) => ours.perSecond)).toFixed(0),
      "Empty calls a second": median(counted.map(([, theirs]) => theirs.perSecond)).toFixed(0),
      Share: share.toFixed(2),
      Failures: counted
        .flat()
        .flatMap(({ failures }) => Object.values(failures))
        .reduce((a, b) => a + b, 0),
      Aim: verdict(`${AIM_SHARE} or more`, share >= AIM_SHARE),
    });
  }
  bare.stop();
  printTable("Departure boards against a bare server's empty tool: 16 connections, median of 5 rounds of 3 s", rows);
}

async function mix() {
  const users = [
    ...(await asking(25, perron.url, questions.any)),
    ...(await asking(25, perron.url, questions.any, sessionCaller)),
  ];
  await crowd(users, 5);
  printTable("50 users at once, for 20 s: 50% boards, 30% plans, 20% names", [
    { Pause: "0 to 2 s", ...latencies(await crowd(users, 20, { pauseMs: () => questions.random() * 2000 })) },
    { Pause: "none", ...latencies(await crowd(users, 20)) },
  ]);
}

async function beside() {
  const reader = await asking(1, perron.url, questions.board);
  const searchers = await asking(4, perron.url, questions.longSearch);
  const read = () => crowd(reader, 10, { pauseMs: () => 10 });
  await crowd(searchers, 2);
  const alone = await read();
  const [crowded, searches] = await Promise.all([read(), crowd(searchers, 10)]);
  printTable("Boards while four users run long searches, for 10 s", [
    { Calls: "boards alone", ...latencies(alone) },
    { Calls: "boards beside the searches", ...latencies(crowded) },
    { Calls: "the searches", ...latencies(searches) },
  ]);
}

async function fair() {
  // The server takes this process for a proxy, so these are two callers. Nothing is sent to either address.
  const [asQuiet, asGreedy] = ["192.0.2.1", "192.0.2.2"].map((address) => ({ "x-forwarded-for": address }));
  const call = await statelessCaller(perron.url, asQuiet);
  function ask(seconds) {
    // Each row has the same questions.
    const { any } = questionsOn(FEED);
    return crowd([() => call(...any())], seconds, { pauseMs: () => 40 });
  }
  const batchesOf = (question) => [() => batchCaller(perron.url, asGreedy)(Array.from({ length: 50 }, question))];
  const greedy = {
    "16 long searches at once": await asking(16, perron.url, questions.longSearch, (url) =>
      statelessCaller(url, asGreedy),
    ),
    "batches of 50 long searches": batchesOf(questions.longSearch),
    "batches of 50 boards": batchesOf(questions.board),
  };
  await crowd(await asking(2, perron.url, questions.any), 4);
  const alone = await ask(8);
  const usual = percentile(alone.times, 95);
  function row(beside, { times, failures }, load) {
    const p95 = percentile(times, 95) ?? Infinity;
    return {
      Beside: beside,
      Calls: times.length,
      "p95 ms": p95.toFixed(1),
      Failures: failuresText(failures),
      "Greedy failures": load ? failuresText(load.failures) : "",
      Aim: load ? verdict(`${AIM_SLOWDOWN} times (${(p95 / usual).toFixed(1)})`, p95 <= AIM_SLOWDOWN * usual) : "",
    };
  }
  const rows = [row("nobody", alone)];
  for (const [name, users] of Object.entries(greedy))
    rows.push(row(name, ...(await Promise.all([ask(8), crowd(users, 8)]))));
  printTable("A quiet caller's boards, plans and names, alone and beside a greedy caller, for 8 s each", rows);
}

async function memory() {
  async function visit() {
    const call = await sessionCaller(perron.url);
    const saved = await call(...questions.saveHome());
    return saved === "ok" ? call(...questions.any()) : saved;
  }
  const minutes = [];
  for (let minute = 1; minute <= 5; minute++) {
    minutes.push({ ...(await crowd(Array(8).fill(visit), 60)), ...(await perron.memory()) });
  }
  const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(0);
  const growth = minutes[4].heapUsed / minutes[1].heapUsed - 1;
  printTable(
    "Sessions opened, used twice and abandoned, by eight users without a pause",
    minutes.map(({ times, failures, heapUsed, rss }, index) => ({
      Minute: index + 1,
      Sessions: times.length,
      Failures: failuresText(failures),
      "Heap MB": megabytes(heapUsed),
      "Resident MB": megabytes(rss),
      Aim: index === 4 ? verdict(`flat (${(growth * 100).toFixed(1)}%)`, growth < FLAT_GROWTH) : "",
    })),
  );
}

const phases = { rate, mix, beside, fair, memory };
const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(phases);
const unknown = asked.find((name) => !Object.hasOwn(phases, name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". Choose from: ${Object.keys(phases).join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`);
for (const name of asked) await phases[name]();
process.exit();
