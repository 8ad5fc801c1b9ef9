import { expect, test } from "vitest";
import { BUS, overlayOf, routerFor } from "./testing/sketch.ts";
import { ALIGHT, BOARD } from "./timetable.ts";
import { openWindow, spanFor } from "./window.ts";

const DAY = 21_000;
const call = (stop, time) => ({ stop, flags: BOARD | ALIGHT, arrival: time, departure: time });
const stops = [0, 1, 2].map((spot) => ({ spot }));
const trip = (route, ...calls) => ({ route, traits: BUS, days: [DAY], calls });

test("a live message adds its own runs to a window, and leaves the planned ones' indexes as they are", () => {
  const trips = Array.from({ length: 50 }, (_, n) => trip(0, call(0, 600 * n), call(1, 600 * n + 300)));
  const sketch = { zone: "UTC", firstDay: DAY, stops, trips };
  const { network } = routerFor([sketch]);
  const windowBy = openWindow(network, network, spanFor(DAY * 86_400, false), false);
  const [planned] = windowBy([]).parts;

  for (const late of [3, 7]) {
    const revisions = [{ trip: late, day: DAY, calls: [call(0, 600 * late + 60), call(1, 600 * late + 360)] }];
    const { parts, runGone } = windowBy([overlayOf({ ...sketch, revisions }, network.timetables[0])]);
    expect(parts[0]).toBe(planned);
    expect([...runGone]).toEqual(Array.from({ length: 51 }, (_, run) => Number(run === late)));
  }
});

test("a train that makes up time wins, though the timetable has nothing as quick", () => {
  const trips = [trip(0, call(0, 600), call(2, 4000)), trip(1, call(0, 600), call(1, 900), call(2, 9000))];
  const revisions = [{ trip: 1, day: DAY, calls: [call(0, 300), call(1, 900), call(2, 3000)] }];
  const { router } = routerFor([{ zone: "UTC", firstDay: DAY, stops, trips, revisions }]);
  const at = (stop) => [{ feed: 0, stop, seconds: 0 }];
  const request = { origins: at(0), targets: at(2), time: DAY * 86_400, arriveBy: false, maxTransfers: 0, avoid: 0 };
  expect(router.bestJourneys(request, 2).map(({ arrival }) => arrival - request.time)).toEqual([3000, 4000]);
});
