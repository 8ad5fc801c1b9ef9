import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

/** Each city is a square of stations 450 m apart with two platforms each, and its main station in the middle. */
const SIDE = 31;
const LINES = 100;
const CALLS = 22;
const DAY_KINDS = { weekday: [30, "1,1,1,1,1,0,0"], saturday: [18, "0,0,0,0,0,1,0"], sunday: [12, "0,0,0,0,0,0,1"] };
const STOP_TIMES_PER_CITY = LINES * 2 * CALLS * (30 + 18 + 12);
/** A little under the import's limits, which the lines between the cities add to. */
const MOST = { stopTimes: 99_900_000, runsPerDay: 1_990_000 };
const STARTS =
  "Al Ber Cor Dorn Eich Fal Gold Hain Isen Jag Kron Lind Mar Neu Ober Pfaf Quell Ros Stein Tann Ulm Vogel Wald Zell".split(
    " ",
  );
const MIDDLES = "en el ing er an is ol".split(" ");
const ENDS = "au bach berg burg dorf feld furt hausen heim hof stedt tal".split(" ");
const WAYS = "straße weg platz allee ring gasse".split(" ");

export function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

const word = (n) => STARTS[n % 24] + MIDDLES[Math.floor(n / 24) % 7] + ENDS[(n + Math.floor(n / 168)) % 12];
const two = (n) => String(n).padStart(2, "0");
const clock = (minutes) => `${two(Math.floor(minutes / 60))}:${two(minutes % 60)}:00`;

/** Writes a GTFS folder of cities joined by rail, running through 2027, and gives the names of its stations by city. */
export function writeCountry(folder, stopTimes) {
  const random = randomFrom(1);
  const cities = Math.min(
    Math.round(stopTimes / STOP_TIMES_PER_CITY),
    Math.floor(MOST.stopTimes / STOP_TIMES_PER_CITY),
  );
  // The largest countries move some runs from weekdays to Sunday.
  const moved = Math.max(0, DAY_KINDS.weekday[0] - Math.floor(MOST.runsPerDay / (cities * LINES * 2)));
  const more = { weekday: -moved, saturday: 0, sunday: moved };
  const columns = Math.ceil(Math.sqrt(cities));
  const files = tables(folder);
  const middle = (SIDE * SIDE - 1) / 2;
  let trips = 0;

  function addLine(name, type, stations, minutesBetween, perDay) {
    const route = `r${trips}`;
    files.routes(`${route},${name},${type}`);
    const hops = stations.map(minutesBetween);
    for (const [kind, [count]] of Object.entries(DAY_KINDS)) {
      for (const direction of [0, 1]) {
        const [runs, offset] = [perDay ?? count + more[kind], random(30)];
        for (let run = 0; run < runs; run++) {
          let time = 300 + offset + Math.floor((run * 1080) / runs);
          const isPeak = [7, 8, 16, 17].includes(Math.floor(time / 60));
          files.trips(`${route},${kind},t${++trips}`);
          (direction ? stations.toReversed() : stations).forEach((station, call) => {
            files.stop_times(`t${trips},${clock(time)},${clock(time)},${station}:${direction},${call + 1}`);
            time += hops[call] + Number(isPeak && call % 4 === 0);
          });
        }
      }
    }
  }

  const names = Array.from({ length: cities }, (_, city) => {
    const [lat, lon] = [47 + Math.floor(city / columns) * 0.6, 7 + (city % columns) * 0.9];
    const own = Array.from({ length: SIDE * SIDE }, (_, n) => {
      const name = `${word(city * 5)} ${n === middle ? "Hbf" : word(n + 1000) + WAYS[n % 6]}`;
      const position = (shift) =>
        `${(lat + Math.floor(n / SIDE) * 0.004 + shift).toFixed(5)},${(lon + (n % SIDE) * 0.006).toFixed(5)}`;
      files.stops(`${city}:${n},${name},${position(0)},1,`);
      for (const side of [0, 1]) files.stops(`${city}:${n}:${side},${name},${position(side * 0.0002)},0,${city}:${n}`);
      return name;
    });
    const served = new Set();
    for (let line = 0; line < LINES; line++) {
      const path = pathThrough(line < 12 ? middle : random(SIDE * SIDE), random);
      for (const n of path) served.add(own[n]);
      addLine(
        line + 1,
        line < 12 ? 0 : 3,
        path.map((n) => `${city}:${n}`),
        () => 1 + random(2),
      );
    }
    return [...served];
  });

  const all = [...names.keys()];
  for (let n = 0; n < columns; n++) {
    for (const row of [
      all.filter((city) => city % columns === n),
      all.filter((city) => Math.floor(city / columns) === n),
    ]) {
      if (row.length > 1)
        addLine(
          `IC ${n + 1}`,
          102,
          row.map((city) => `${city}:${middle}`),
          () => 30 + random(15),
          18,
        );
    }
  }
  files.close();
  return names;
}

/** A wandering line across a city, of which this station is one. */
function pathThrough(station, random) {
  const isAcross = random(2) === 0;
  const [along, aside] = isAcross
    ? [station % SIDE, Math.floor(station / SIDE)]
    : [Math.floor(station / SIDE), station % SIDE];
  const first = Math.max(0, Math.min(SIDE - CALLS, along - CALLS / 2));
  const drift = [0];
  while (drift.length < CALLS) drift.push(drift.at(-1) + random(3) - 1);
  return drift.map((by, call) => {
    const side = Math.max(0, Math.min(SIDE - 1, aside + by - drift[along - first]));
    return isAcross ? side * SIDE + first + call : (first + call) * SIDE + side;
  });
}

function tables(folder) {
  mkdirSync(folder, { recursive: true });
  const weeks = Object.entries(DAY_KINDS).map(([kind, [, days]]) => `${kind},${days},20270101,20271231`);
  const starts = {
    agency: ["agency_name,agency_timezone", "Landesverkehr,Europe/Berlin"],
    calendar: ["service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date", ...weeks],
    stops: ["stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station"],
    routes: ["route_id,route_short_name,route_type"],
    trips: ["route_id,service_id,trip_id"],
    stop_times: ["trip_id,arrival_time,departure_time,stop_id,stop_sequence"],
  };
  const open = Object.entries(starts).map(([name, rows]) => {
    const file = openSync(join(folder, `${name}.txt`), "w");
    const flush = () =>
      writeSync(
        file,
        rows
          .splice(0)
          .map((row) => `${row}\n`)
          .join(""),
      );
    return { name, file, flush, add: (row) => rows.push(row) > 10_000 && flush() };
  });
  function close() {
    for (const { flush, file } of open) {
      flush();
      closeSync(file);
    }
  }
  return { ...Object.fromEntries(open.map(({ name, add }) => [name, add])), close };
}
