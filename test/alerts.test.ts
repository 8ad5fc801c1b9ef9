import { expect, onTestFinished, test } from "vitest";
import { fakeSwissMobility } from "./fakes/swiss-mobility.ts";
import { connect } from "./support/client.ts";
import { late, realtimeFile, secondsOf } from "./support/realtime.ts";
import { addFeed, gtfs } from "./support/timetable.ts";

const NOW = "2027-03-10T07:30:00+01:00";
const STOPS = { Z: ["Zürich HB", 47.378, 8.54], B: ["Bern", 46.949, 7.439], T: ["Thun", 46.755, 7.63] };
const ENDS = { from: "Zürich HB", to: "Bern" };
const SANDBOX = { PERRON_SELLERS: "sandbox", PERRON_PAYMENTS: "sandbox" };
const RAIL = gtfs({
  stops: STOPS,
  trips: [
    ["IC 8", 102, "Z 08:02, B 08:58, T 09:25", { trip_id: "fast" }],
    ["IR 16", 103, "Z 08:10, B 09:30"],
  ],
});
const strike = (selector) => ({
  informedEntity: [selector],
  activePeriod: [{ start: secondsOf("2027-03-10T03:00+01:00"), end: secondsOf("2027-04-10T03:00+02:00") }],
  effect: "NO_SERVICE",
  headerText: { translation: [{ text: "Drivers&#39; strike" }] },
  url: { translation: [{ text: "https://example.org/strike" }] },
});

async function serving(dataDir, env, over = "stdio") {
  const perron = await connect({ dataDir, over, args: ["--sources", "feeds"], env: { PERRON_NOW: NOW, ...env } });
  onTestFinished(perron.close);
  return perron;
}
const withLive = (feed, live) => addFeed("rail", feed, { args: ["--realtime", realtimeFile(NOW, live)] });
const linesOf = (journeys) => [...new Set(journeys.map(({ legs }) => legs[0].line))];

test("a line on strike is cancelled for every tool, though its train is reported on time", async () => {
  const dataDir = await withLive(RAIL, { tripUpdates: [late("fast", 0)], alerts: [strike({ routeId: "IC 8" })] });
  // Over HTTP, searches run in threads.
  const { ask } = await serving(dataDir, SANDBOX, "http");

  const plan = await ask("plan_journey", ENDS);
  expect(linesOf(plan.journeys)).toEqual(["IR 16"]);
  expect(plan.notes).toEqual([
    expect.stringMatching(/"IC 8" at 2027-03-10 08:02 is cancelled.*"Drivers' strike".*until.*example.org\/strike/),
  ]);
  const nothing = await ask("plan_journey", { ...ENDS, to: "Thun", time: "2027-03-25T07:00" });
  expect([nothing.journeys, nothing.notes.join()]).toEqual([[], expect.stringContaining("Drivers' strike")]);
  expect(linesOf((await ask("plan_journey", { ...ENDS, time: "2027-04-10T07:00", limit: 1 })).journeys)).toEqual([
    "IC 8",
  ]);

  const { departures, alerts } = await ask("get_departures", { stop: "Zürich HB" });
  expect([departures[0].status, departures[0].expected, alerts.length]).toEqual(["cancelled", undefined, 1]);
  expect((await ask("get_trip", { trip_id: departures[0].trip_id })).status).toBe("cancelled");
  const check = await ask("check_journey", { legs: [{ line: "IC 8", ...ENDS, time: "08:02" }] });
  expect([check.verdict, linesOf(check.alternatives)]).toEqual(["cancelled", ["IR 16"]]);
  expect(JSON.stringify(check).match(/Drivers' strike/g)).toHaveLength(1);
  const { places } = await ask("find_reachable", { origins: ["Zürich HB"], max_minutes: 180 });
  expect(places.map(({ name }) => name)).toEqual(["Bern"]);

  expect(linesOf((await ask("get_offers", ENDS)).journeys)).toEqual(["IR 16"]);
  await expect(ask("get_offers", { journey_id: check.journey.id })).rejects.toThrow("cancelled");
});

test("a closed stop is named on a board towards it, and is nothing to a ride that gets there later", async () => {
  const closed = { ...strike({ stopId: "B" }), activePeriod: [{ end: secondsOf("2027-03-10T09:15+01:00") }] };
  const { ask } = await serving(await withLive(RAIL, { alerts: [closed] }));
  const { departures, alerts } = await ask("get_departures", { stop: "Zürich HB", towards: "Bern", limit: 1 });
  expect([departures[0].line, alerts.map(({ title }) => title)]).toEqual(["IR 16", ["Drivers' strike"]]);
  const { journeys, notes } = await ask("plan_journey", { ...ENDS, limit: 1 });
  expect([linesOf(journeys), journeys[0].alerts]).toEqual([["IR 16"], undefined]);
  expect(notes.join()).toContain('"IC 8" at 2027-03-10 08:02 does not call at "Bern"');
});

test("a strike with no period is named once by all searches, and promises no next train", async () => {
  const alerts = [{ ...strike({ agencyId: "X" }), activePeriod: [] }];
  const { ask } = await serving(await withLive(RAIL, { alerts }));
  for (const more of [{}, { via: "Bern" }]) {
    const { notes } = await ask("plan_journey", { ...ENDS, to: "Thun", ...more });
    expect(notes).toEqual([expect.stringMatching(/^No journey[^.]*\.$/), expect.stringContaining("no end given")]);
  }
});

test("a board towards a stop that is closed with no period names the alert, and no next train", async () => {
  const { ask } = await serving(await withLive(RAIL, { alerts: [{ ...strike({ stopId: "B" }), activePeriod: [] }] }));
  const { alerts, notes } = await ask("get_departures", { stop: "Zürich HB", towards: "Bern", line: "IC 8" });
  expect([alerts[0].title, notes]).toEqual(["Drivers' strike", [expect.stringMatching(/^No departure[^.]*\.$/)]]);
});

test("a seller's own train is not offered once the timetable's alert cancels it", async () => {
  const seller = await fakeSwissMobility({ clock: () => Date.parse(NOW) });
  onTestFinished(() => seller.close());
  const env = { ...seller.settings, PERRON_SELLERS: "swiss-mobility", PERRON_PAYMENTS: "sandbox" };
  const offered = async (dataDir) =>
    (await serving(dataDir, env)).ask("get_offers", { ...ENDS, time: "08:00", sort: "departure", limit: 20 });
  const [first, ...others] = (await offered()).journeys;
  const calls = `Z ${first.departure.slice(11, 16)}, B ${first.arrival.slice(11, 16)}`;
  const feed = gtfs({ stops: STOPS, trips: [["IC 1", 102, calls, { trip_short_name: first.legs[0].number }]] });

  const { journeys, notes } = await offered(await withLive(feed, { alerts: [strike({ agencyId: "X" })] }));
  expect(journeys.map(({ departure }) => departure)).not.toContain(first.departure);
  expect(journeys[0].departure).toBe(others[0].departure);
  expect(notes.join()).toContain("cancelled are left out");
});

test("a checkout that was opened before the alert can no longer be paid", async () => {
  const file = realtimeFile(NOW, {});
  const dataDir = await addFeed("rail", RAIL, { args: ["--realtime", file] });
  const before = await serving(dataDir, SANDBOX, "http");
  const [{ id }] = (await before.ask("get_offers", { ...ENDS, sort: "departure" })).offers;
  const { checkout_url, reference } = await before.ask("start_checkout", { offer_id: id });
  expect(await (await fetch(checkout_url)).text()).toContain("<input");

  realtimeFile(NOW, { alerts: [strike({ routeId: "IC 8" })] }, file);
  const after = await serving(dataDir, SANDBOX, "http");
  await expect(after.ask("start_checkout", { offer_id: id })).rejects.toThrow(/OFFER_EXPIRED.*cancelled/);
  const url = new URL(new URL(checkout_url).pathname, after.transport._url);
  for (const request of [{}, { method: "POST", body: new URLSearchParams({ total: "1" }) }]) {
    const page = await fetch(url, request);
    expect([page.status, await page.text()]).toEqual([409, expect.stringContaining("This journey has been cancelled")]);
  }
  expect((await after.ask("get_booking", { reference })).status).toBe("awaiting_payment");
});

test("a check is not ok on a stretch that only an alert's words say is not served", async () => {
  const alert = {
    ...strike({ routeId: "IC 8" }),
    headerText: { translation: [{ text: "No trains between Bern and Thun" }] },
  };
  const { ask } = await serving(await withLive(RAIL, { tripUpdates: [late("fast", 0)], alerts: [alert] }));
  const check = (to) => ask("check_journey", { legs: [{ line: "IC 8", ...ENDS, to, time: "08:02" }] });
  expect(await check("Thun")).toMatchObject({ verdict: "unknown", notes: [expect.stringContaining("not served")] });
  expect((await check("Bern")).verdict).toBe("ok");
});
