import fc from "fast-check";
import { expect, test } from "vitest";
import { RideQueue } from "./labels.ts";
import { departureAt } from "./raptor-routes.ts";
import { BUS, overlayOf, routerFor } from "./testing/sketch.ts";
import { ALIGHT, BOARD } from "./timetable.ts";
import { openWindow, spanFor } from "./window.ts";

const DAY = 21_000;
const call = (stop, time) => ({ stop, flags: BOARD | ALIGHT, arrival: time, departure: time });

/** Each line leaves stop 0 at these minutes. */
function windowOf(lines, cancelled, isMirrored) {
  const stops = Array.from({ length: lines.length + 1 }, (_, spot) => ({ spot }));
  const trips = lines.flatMap((minutes, route) =>
    minutes.map((minute) => {
      const [hub, end] = [call(0, 600 + minute * 60), call(route + 1, minute * 60 + (isMirrored ? 0 : 1200))];
      return { route, traits: BUS, days: [DAY], calls: isMirrored ? [end, hub] : [hub, end] };
    }),
  );
  const revisions = [...trips.keys()].filter((trip) => cancelled.includes(trip)).map((trip) => ({ trip, day: DAY }));
  const sketch = { zone: "UTC", firstDay: DAY, stops, trips, revisions };
  const { network } = routerFor([sketch]);
  const windowBy = openWindow(network, network, spanFor(DAY * 86_400, isMirrored), isMirrored);
  return windowBy([overlayOf(sketch, network.timetables[0])]);
}

test("few routes or many, over minutes or a day, a stop gives each route's next run that is not cancelled", () => {
  const minute = fc.integer({ min: 0, max: 1000 });
  const lines = fc.array(fc.uniqueArray(minute, { minLength: 1, maxLength: 60, size: "max" }), {
    minLength: 1,
    maxLength: 8,
  });
  fc.assert(
    fc.property(lines, fc.array(fc.nat(40)), minute, minute, fc.boolean(), (lines, cancelled, at, long, mirrored) => {
      const window = windowOf(lines, cancelled, mirrored);
      const from = window.sign * (DAY * 86_400 + 600 + at * 60 - window.zero);
      const until = from + long * 60;
      const rides = new RideQueue();
      window.parts[0].departures.firstOfEachRoute(window, 0, from, until, rides, 0);

      const queued = rides.fields.toArray();
      const found = Array.from({ length: queued.length / 4 }, (_, ride) => [queued[4 * ride], queued[4 * ride + 1]])
        .map(([run, call]) => [window.callNode[call + 1] - 1, departureAt(window, run, call)])
        .filter(([, time]) => time < until);
      let trip = 0;
      const expected = lines.flatMap((minutes, line) => {
        const running = minutes.filter(() => !cancelled.includes(trip++));
        const next = Math.min(...running.map((one) => window.sign * (one - at) * 60).filter((wait) => wait >= 0));
        return from + next < until ? [[line, from + next]] : [];
      });
      expect(found.sort(([a], [b]) => a - b)).toEqual(expected);
    }),
    { seed: 1, numRuns: 150 },
  );
});
