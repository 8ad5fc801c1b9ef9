import { expect, onTestFinished, test } from "vitest";
import { connect } from "./support/client.ts";
import { startPerron } from "./support/perron.ts";

test("in a terminal, the tour ends in a checkout link that opens", async () => {
  const asIfInTerminal = "--import=data:text/javascript,process.stdin.isTTY=process.stdout.isTTY=true";
  const demo = startPerron({ args: ["demo", "--port", "0"], env: { NODE_OPTIONS: asIfInTerminal } });
  onTestFinished(() => void demo.child.kill("SIGKILL"));
  const [, link] = await demo.printed(/no money moves\.\n(http:\/\/127\.0\.0\.1:\d+\/checkout\/\S+)\n$/);

  const response = await fetch(link);
  expect(response.status).toBe(200);
  const page = await response.text();
  for (const part of [/Interlaken Ost/, /sandbox/i, /<form /]) expect(page).toMatch(part);

  demo.child.kill("SIGINT");
  expect(await demo.ended).toMatchObject({ code: 0, stderr: "" });
});

test("the script has a late train on another platform, a cancelled tram, and lines without live data", async () => {
  const { ask, close } = await connect({ args: ["--demo"], env: { PERRON_NOW: "2027-01-14T08:30:00+01:00" } });
  const late = { stop: "Bern", arrivals: true, line: "IC 1", towards: "Zürich HB", limit: 1 };
  const [english, german, trams] = await Promise.all([
    ask("get_departures", late),
    ask("get_departures", { ...late, language: "de" }),
    ask("get_departures", { stop: "Dresden Lennéplatz", limit: 9 }),
  ]).finally(close);
  expect(english.departures).toMatchObject([
    { time: "2027-01-14T08:58:00+01:00", expected: "2027-01-14T09:10:00+01:00", platform: "4", planned_platform: "5" },
  ]);
  expect([english, german].flatMap(({ alerts }) => alerts.map(({ title }) => title))).toEqual([
    "Signal fault at Zurich Airport",
    "Signalstörung in Zürich Flughafen",
  ]);
  expect(new Set(trams.departures.map(({ line, status }) => `${line} ${status}`))).toEqual(
    new Set(["9 timetable", "11 on_time", "11 delayed", "11 cancelled"]),
  );
});
