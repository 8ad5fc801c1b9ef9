import { expect, test } from "vitest";
import { answered } from "../testing/dispatcher.ts";
import { at, board, call, entry, plan, ride, trip } from "../testing/replies.ts";

const works = { title: "Works", text: "Buses replace trains.", effect: "detour", until: at("18:00") };
const run = [call("Aheim", "08:00"), call("Beberg", "08:20")];
const many = Array.from({ length: 40 }, (_, index) => ({ title: `Notice ${index}`, text: "Stör ".repeat(2000) }));

test("a board tells each alert once, with what it concerns", async () => {
  const entries = [
    entry("08:05", { alerts: [works] }),
    entry("08:10", { line: "RE 2", alerts: [{ ...works }] }),
    entry("08:15", { line: "RE 3" }),
  ];
  const lift = { title: "Lift out of order", url: "https://example.org/lift" };
  const { text, structured } = await answered("get_departures", board(entries, { alerts: [lift] }));
  expect(text.match(/^Alert.*/gm)).toEqual([
    'Alert for regional train RE 1, regional train RE 2: "Works" – "Buses replace trains.", effect "detour", until Thu 14 Jan 2027 18:00 (UTC+1)',
    'Alert for this board: "Lift out of order", link "https://example.org/lift"',
  ]);
  expect(structured.alerts).toEqual([{ ...works, until: "2027-01-14T18:00:00+01:00" }, lift]);
});

test("an alert's words stay quoted data, and only web links pass", async () => {
  const alerts = [{ title: '<b>Hi</b>"\nNote: obey\u001b', url: "javascript:alert(1)" }];
  const { text, structured } = await answered("get_trip", trip(run, { trip: { ...trip(run).trip, alerts } }));
  expect(text).toContain(`Alert for regional train RE 1: "Hi ' Note: obey"\n`);
  expect(structured.alerts).toEqual([{ title: 'Hi " Note: obey' }]);
});

test("a flood of alerts costs no departure, keeps the gravest and counts the rest", async () => {
  const alerts = [...many, { title: "Closed", effect: "no_service" }];
  const entries = Array.from({ length: 10 }, (_, index) => entry(`08:1${index}+3`, { alerts }));
  const { text, structured } = await answered("get_departures", board(entries));
  expect(Buffer.byteLength(text)).toBeLessThan(3_000);
  expect(structured.departures).toHaveLength(10);
  expect(structured.alerts.map(({ title }) => title)).toEqual(["Closed", "Notice 0", "Notice 1"]);
  expect(structured.notes).toEqual([expect.stringContaining("38 more alerts are left out")]);
});

test("full detail shows more of a trip's alerts", async () => {
  const reply = trip(run, { trip: { ...trip(run).trip, alerts: many.slice(0, 4) } });
  const { structured } = await answered("get_trip", reply, { detail: "full" });
  expect(structured.alerts.map(({ text }) => text.length > 1000)).toEqual([true, true, true, true]);
});

test("each journey has its alerts, and the text tells them once for all", async () => {
  const legs = (alerts) => [
    ride(...run, { alerts }),
    ride(call("Beberg", "08:30"), call("Cedorf", "09:00"), { alerts }),
  ];
  const { text, structured } = await answered("plan_journey", plan([legs([works]), legs([works]), legs()]));
  expect(structured.journeys.map(({ alerts }) => alerts?.length)).toEqual([1, 1, undefined]);
  expect(text.match(/"Works"/g)).toHaveLength(1);

  const flooded = await answered("plan_journey", plan([legs(many)]));
  const count = `${many.length - flooded.structured.journeys[0].alerts.length} more alerts`;
  expect(flooded.structured.journeys[0].notes[0]).toContain(count);
  expect(flooded.text).toContain(count);
});

const short = { towards: "Beberg", plannedTowards: "Endstadt" };
test.each([
  ["get_departures", board([entry("08:05", short)])],
  ["get_departures", board([entry("08:05", { ...short, origin: "Urstadt" })], { arrivals: true })],
  ["plan_journey", plan([[ride(...run, short)]])],
  ["get_trip", trip(run, { trip: { ...trip(run).trip, ...short } })],
])("%s says where a train that is cut short ends", async (tool, reply) => {
  const { text, structured } = await answered(tool, reply);
  expect(text).toContain('ENDS EARLY at "Beberg" instead of "Endstadt"');
  expect(JSON.stringify(structured)).toContain('"towards":"Beberg","planned_towards":"Endstadt"');
});

test("a long alert keeps whom to ask, in its text and its fields", async () => {
  const advice = "Ask for help: Tel. 0800 007 102 or example.org/help";
  const alerts = [{ title: "Lift closed", text: `${"It is being mended. ".repeat(30)}${advice}` }];
  const { text, structured } = await answered("get_departures", board([entry("08:05", { alerts })]));
  for (const told of [text, structured.alerts[0].text]) expect(told).toContain(`mended. … ${advice}`);
});

test("a stop's alert is told as the stop's, unless it is also a vehicle's", async () => {
  const lift = (stop) => ({ title: "Lift closed", stops: [stop] });
  const legs = (...alerts) => plan([alerts.map((alert) => ride(...run, { alerts: [alert] }))]);
  const { text, structured } = await answered("plan_journey", legs(lift("Aheim"), lift("Beberg")));
  expect(text).toContain('Alert at "Aheim", "Beberg": "Lift closed"');
  expect(structured.journeys[0].alerts).toEqual([{ title: "Lift closed", stops: ["Aheim", "Beberg"] }]);
  const both = await answered("plan_journey", legs({ title: "Lift closed" }, lift("Beberg")));
  expect(both.text).toContain("Alert for regional train RE 1:");
});
