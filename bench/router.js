import { median, percentile, printTable, timed, verdict } from "./support/figures.js";
import { changesOf, endsOf, importFeed, ownPlanner } from "./support/own-router.js";
import { loadRival, RIVAL, rivalPlanner } from "./support/rival.js";
import { feedPath } from "./support/samples.js";

/** A busy weekday of each feed. */
const DATES = { sncb: "2019-06-04", oebb: "2020-03-12", riga: "2019-10-08" };
const WARM_UP = 50;
const QUERIES = 300;

const [imports, speeds, answers] = [[], [], []];
for (const [name, date] of Object.entries(DATES)) {
  const day = Date.parse(date) / 86_400_000;
  const own = await timed(() => importFeed(feedPath(name)));
  const { feed } = own.result;
  const changes = changesOf(feed);
  const rival = await timed(() => loadRival(feedPath(name), { ...feed.about, changes }));
  const queries = drawQueries(endsOf(changes));

  for (const equal of [true, false]) {
    const sides = [
      await ready(() => ownPlanner(feed, day, equal), queries[0]),
      await ready(() => rivalPlanner(rival.result, day, equal), queries[0]),
    ];
    const runs = race(sides, queries);
    const label = { Feed: name, Terms: equal ? "equal" : "as shipped" };
    speeds.push({ ...label, ...compareSpeed(runs, equal ? 0.25 : 0.5) });
    answers.push({ ...label, ...compareAnswers(runs) });
    if (equal) continue;
    const [ownMs, rivalMs] = [own.ms + sides[0].ms, rival.ms + sides[1].ms];
    imports.push({
      Feed: name,
      "Perron ms": ownMs.toFixed(0),
      "Rival ms": rivalMs.toFixed(0),
      Ratio: (ownMs / rivalMs).toFixed(2),
      Aim: verdict("at most 0.5", ownMs <= 0.5 * rivalMs),
    });
  }
}
printTable(`Earliest arrival against ${RIVAL}, ms over ${QUERIES} queries`, speeds);
printTable("Answers to those queries", answers);
printTable("From the zip to the first answer", imports);

/** Seeded pairs of stops that no single walk joins, leaving between 06:00 and 18:00. */
function drawQueries(ends) {
  let seed = 1;
  function draw(bound) {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % bound;
  }
  const queries = [];
  while (queries.length < WARM_UP + QUERIES) {
    const [from, to] = [ends[draw(ends.length)], ends[draw(ends.length)]];
    if (!from.origins.some(({ stop }) => stop === to.stop)) queries.push({ from, to, time: 60 * (360 + draw(720)) });
  }
  return queries;
}

/** Builds a planner and has it answer once, since some of its tables are built on first use. */
async function ready(build, query) {
  const { result, ms } = await timed(() => {
    const planner = build();
    planner.search(query);
    return planner;
  });
  return { ...result, ms };
}

/** Both sides answer each query in turn, and take turns to go first. */
function race(sides, queries) {
  const runs = sides.map(() => []);
  for (const [index, query] of queries.entries()) {
    for (const side of index % 2 ? [0, 1] : [1, 0]) {
      const start = performance.now();
      const found = sides[side].search(query);
      runs[side].push({ ms: performance.now() - start, answer: sides[side].read(found) });
    }
  }
  return runs.map((run) => run.slice(WARM_UP));
}

function compareSpeed(runs, aim) {
  const [own, rival] = runs.map((run) => run.map(({ ms }) => ms));
  const ratio = median(own) / median(rival);
  return {
    "Perron median": median(own).toFixed(2),
    "Perron p95": percentile(own, 95).toFixed(2),
    "Rival median": median(rival).toFixed(2),
    "Rival p95": percentile(rival, 95).toFixed(2),
    Ratio: ratio.toFixed(2),
    Aim: verdict(`at most ${aim}`, ratio <= aim),
  };
}

function compareAnswers(runs) {
  const [own, rival] = runs.map((run) => run.map(({ answer }) => answer));
  const both = own.map((answer, query) => [answer, rival[query]]).filter((pair) => pair.every(Boolean));
  const beaten = both.filter(([ours, theirs]) => theirs.arrival < ours.arrival);
  return {
    "Perron found": own.filter(Boolean).length,
    "Rival found": rival.filter(Boolean).length,
    "Same arrival": both.filter(([ours, theirs]) => ours.arrival === theirs.arrival).length,
    "Perron earlier": both.filter(([ours, theirs]) => ours.arrival < theirs.arrival).length,
    "Rival earlier": beaten.length,
    "of these, by chained walks": beaten.filter(([, theirs]) => theirs.chainsWalks).length,
  };
}
