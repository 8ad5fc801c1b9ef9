import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { program } from "commander";
import bindings from "gtfs-realtime-bindings";
import { buildCommit, hashOf } from "./support/commit.js";
import { median, printTable, timed } from "./support/figures.js";
import { feedPath, shared } from "./support/samples.js";
import * as ownWorkshop from "./support/workshop.js";

const WARM_UP = 20;
const MESSAGES = 60;
const REREAD_SECONDS = 30;

const { against } = program.option("--against <commit>", "also run this commit, and give ratios to it").parse().opts();
const commit = against && (hashOf(against) ?? program.error(`There is no commit "${against}".`));

const { FeedMessage } = bindings.transit_realtime;
const capture = FeedMessage.decode(readFileSync(join(shared, "feeds/realtime/sncb-trip-updates.pb")));
const captured = Number(capture.header.timestamp);
const { cases } = JSON.parse(readFileSync(join(shared, "reference/sncb.json"), "utf8"));
const signal = new AbortController().signal;
let [published, now, bytes] = [0];

/** Moves the clock on and gives the capture that time. This share of its trip updates are new too, each before it grows old. */
function publish(changed) {
  capture.header.timestamp = captured + published++ * REREAD_SECONDS;
  for (const [index, { tripUpdate }] of capture.entity.entries()) {
    if ((index + published) % 10 < changed * 10) tripUpdate.timestamp = capture.header.timestamp;
  }
  now = capture.header.timestamp * 1000;
  bytes = FeedMessage.encode(capture).finish();
}

/** Plans the n-th reference question, with the live data or without. */
async function plannerOf(workshop) {
  const { feedsSource, importFeed } = await import(await workshop.bundled("internals.js"));
  const { feed } = await importFeed(feedPath("sncb"));
  const [without, withLive] = [[], [{ read: async () => bytes }]].map((realtime) => {
    const holdings = { feeds: [{ name: "sncb", feed, realtime }], problems: [], preparing: [] };
    return feedsSource({ catalogue: { current: async () => holdings }, clock: () => now });
  });
  return async (question, isLive) => {
    const [from, to] = await Promise.all(
      [cases[question].from, cases[question].to].map(({ id }) => without.place(`sncb:${id}`, { signal })),
    );
    const query = { from, to, time: captured * 1000, arriveBy: false, count: 3 };
    const { result, ms } = await timed(() => (isLive ? withLive : without).plan(query, { signal }));
    const legs = result.value.journeys.flatMap((journey) => journey.legs);
    return { ms, isLive: legs.some((leg) => leg.to.arrival.expected !== undefined) };
  };
}

const planners = [await plannerOf(ownWorkshop)];
// Each commit is bundled by its own rules.
if (commit)
  planners.push(
    await plannerOf(await import(new URL("../bench/support/workshop.js", pathToFileURL(buildCommit(commit))))),
  );
const inTurn = (turn) => (turn % 2 ? [...planners.entries()] : [...planners.entries()].reverse());

/** By row, the times of each planner. */
const times = new Map();
function record(row, side, ms) {
  if (!times.has(row))
    times.set(
      row,
      planners.map(() => []),
    );
  times.get(row)[side].push(ms);
}

publish(0);
const seeingLive = [];
for (const question of cases.keys()) {
  for (const plan of planners) await plan(question, false);
  const found = await Promise.all(planners.map((plan) => plan(question, true)));
  if (found.every(({ isLive }) => isLive)) seeingLive.push(question);
}
if (seeingLive.length === 0) throw new Error("No journey used the live data.");

for (const question of seeingLive) {
  for (const [side, plan] of inTurn(question)) {
    record("A plan without live data", side, (await plan(question, false)).ms);
    record("A plan with live data", side, (await plan(question, true)).ms);
  }
}
for (const changed of [1, 0.1]) {
  const row = `A message with ${Math.round(changed * capture.entity.length)} of ${capture.entity.length} trips changed`;
  for (let count = 0; count < WARM_UP + MESSAGES; count++) {
    publish(changed);
    for (const [side, plan] of inTurn(count)) {
      const { ms, isLive } = await plan(seeingLive[count % seeingLive.length], true);
      if (!isLive) throw new Error("The first search did not see the new message.");
      if (count >= WARM_UP) record(`${row}, and a plan`, side, ms);
    }
  }
}

printTable(
  "Live data on the SNCB feed, median ms",
  Array.from(times, ([row, sides]) => {
    const [own, other] = sides.map(median);
    return {
      Measure: row,
      Ours: own.toFixed(1),
      ...(commit && { [against]: other.toFixed(1), Ratio: (own / other).toFixed(2) }),
    };
  }),
);
