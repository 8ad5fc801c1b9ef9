import { expect, test, vi } from "vitest";
import { overlayOf } from "../../timetable/live-run.ts";
import { BUS, routerFor } from "../../timetable/router/testing/sketch.ts";
import { ALIGHT, BOARD } from "../../timetable/router/timetable.ts";
import { inThreadSearcher } from "../searcher.ts";
import { bestJourneysOnce } from "./once-per-call.ts";

const DAY = 20_000;
const at = (hour) => DAY * 86_400 + hour * 3600;
const call = (stop, hour) => ({ stop, flags: BOARD | ALIGHT, arrival: hour * 3600, departure: hour * 3600 });

/** A bus that takes an hour, at each even hour of three days. */
const trips = Array.from({ length: 12 }, (_, nth) => ({
  route: 0,
  traits: BUS,
  days: [DAY - 1, DAY, DAY + 1],
  calls: [call(0, 2 * nth), call(1, 2 * nth + 1)],
}));
const { network } = routerFor([{ zone: "UTC", firstDay: DAY - 1, stops: [{ spot: 0 }, { spot: 1 }], trips }]);

function oneCall(more = {}) {
  const searcher = inThreadSearcher(network);
  const searches = vi.spyOn(searcher, "bestJourneys");
  const [origins, targets] = [0, 1].map((stop) => [{ feed: 0, stop, seconds: 0 }]);
  const request = { origins, targets, time: at(7.5), arriveBy: false, maxTransfers: 1, avoid: 0, ...more };
  const { signal } = new AbortController();
  const leaving = async (count, searching = {}) => {
    const found = await bestJourneysOnce(searcher, request, count, { overlays: [undefined], signal, ...searching });
    return found.map(({ departure }) => (departure - at(0)) / 3600);
  };
  return { leaving, searchedFrom: () => searches.mock.calls.map(([{ time }]) => time) };
}

test("fewer journeys, or as many again, take no search", async () => {
  const { leaving, searchedFrom } = oneCall();
  const found = await leaving(3);
  expect([await leaving(2), await leaving(found.length)]).toEqual([found, found]);
  expect(searchedFrom()).toEqual([at(7.5)]);
});

test.each([
  [false, at(8) + 1, [8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30]],
  [true, at(7) - 1, [6, 4, 2, 0, -2, -4, -6, -8, -10, -12, -14, -16]],
])("more are searched from the last one, up to the first horizon (arrive by: %s)", async (arriveBy, from, all) => {
  const { leaving, searchedFrom } = oneCall({ arriveBy });
  await leaving(1);
  expect([await leaving(20), await leaving(40)]).toEqual([all, all]);
  expect(searchedFrom()).toEqual([at(7.5), from]);
});

test.each([
  ["between ranked stations", { targets: [{ feed: 0, stop: 1, seconds: 0, rank: 1 }], time: at(7.5) }],
  ["where the rest lies in another day's window", { time: at(23.5) }],
])("a search starts over %s", async (_, more) => {
  const { leaving, searchedFrom } = oneCall(more);
  await leaving(1);
  await leaving(8);
  expect(searchedFrom()).toEqual([more.time, more.time]);
});

test("nothing is taken over from another call, or from before a live message", async () => {
  const { leaving, searchedFrom } = oneCall();
  const cancelled = overlayOf([{ slot: 4, day: DAY, traits: BUS, nodes: [], cancelled: true }]);
  expect((await leaving(1))[0]).toBe(8);
  expect((await leaving(1, { call: {} }))[0]).toBe(8);
  expect((await leaving(1, { overlays: [cancelled] }))[0]).toBe(10);
  expect(searchedFrom()).toHaveLength(3);
});
