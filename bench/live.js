import { readFileSync } from "node:fs";
import { join } from "node:path";
import bindings from "gtfs-realtime-bindings";
import { median, percentile, printTable, timed, verdict } from "./support/figures.js";
import { feedPath, shared } from "./support/samples.js";
import { bundled } from "./support/workshop.js";

const AIM_APPLY_MS = 50;
const AIM_RATIO = 1.3;
const WARM_UP = 10;
const MESSAGES = 40;
const REREAD_SECONDS = 30;

const { FeedMessage } = bindings.transit_realtime;
const { feedsSource, importFeed } = await import(await bundled("internals.js"));

const { feed } = await importFeed(feedPath("sncb"));
const capture = FeedMessage.decode(readFileSync(join(shared, "feeds/realtime/sncb-trip-updates.pb")));
const captured = Number(capture.header.timestamp);
const asking = { signal: new AbortController().signal };
let now;
let bytes;

/** Moves the clock on and gives the capture that time, so that it is read and applied as a new message. */
function publish(count) {
  capture.header.timestamp = captured + count * REREAD_SECONDS;
  now = capture.header.timestamp * 1000;
  bytes = FeedMessage.encode(capture).finish();
}

function sourceWith(realtime) {
  const holdings = { feeds: [{ name: "sncb", feed, realtime }], problems: [], preparing: [] };
  return feedsSource({ catalogue: { current: async () => holdings }, clock: () => now });
}

const sources = { without: sourceWith([]), with: sourceWith([{ read: async () => bytes }]) };
const placeOf = ({ id }) => sources.without.place(`sncb:${id}`, asking);
const { cases } = JSON.parse(readFileSync(join(shared, "reference/sncb.json"), "utf8"));
const queries = await Promise.all(
  cases.map(async ({ from, to }) => ({
    from: await placeOf(from),
    to: await placeOf(to),
    time: captured * 1000,
    arriveBy: false,
    count: 3,
  })),
);
const plan = (source, query) => timed(async () => (await source.plan(query, asking)).value.journeys);
const isLive = (journeys) => journeys.some(({ legs }) => legs.some((leg) => leg.to.arrival.expected !== undefined));

publish(0);
const times = { without: [], with: [] };
const seeingLive = [];
for (const query of queries) for (const source of Object.values(sources)) await plan(source, query);
for (const [index, query] of queries.entries()) {
  for (const side of index % 2 ? ["with", "without"] : ["without", "with"]) {
    const { result, ms } = await plan(sources[side], query);
    times[side].push(ms);
    if (isLive(result)) seeingLive.push(query);
  }
}
if (seeingLive.length === 0) throw new Error("No journey used the live data.");

const rounds = [];
for (let count = 1; count <= WARM_UP + MESSAGES; count++) {
  const query = seeingLive[count % seeingLive.length];
  publish(count);
  const first = await plan(sources.with, query);
  if (!isLive(first.result)) throw new Error("The first search did not see the new message.");
  const again = await plan(sources.with, query);
  if (count > WARM_UP) rounds.push({ first: first.ms, again: again.ms });
}

const firsts = rounds.map(({ first }) => first);
printTable("From the bytes of the SNCB capture to the first answer that uses it", [
  {
    Trips: capture.entity.length,
    "Median ms": median(firsts).toFixed(1),
    "p95 ms": percentile(firsts, 95).toFixed(1),
    "Same search again ms": median(rounds.map(({ again }) => again)).toFixed(1),
    Aim: verdict(`median under ${AIM_APPLY_MS}`, median(firsts) < AIM_APPLY_MS),
  },
]);

const ratio = median(times.with) / median(times.without);
printTable("Planning with the capture and without", [
  {
    "Using live data": `${seeingLive.length} of ${queries.length}`,
    "Without ms": median(times.without).toFixed(1),
    "With ms": median(times.with).toFixed(1),
    Ratio: ratio.toFixed(2),
    Aim: verdict(`at most ${AIM_RATIO}`, ratio <= AIM_RATIO),
  },
]);
