import { expect, test } from "vitest";
import { column, importWith, reasons, stopTimes } from "../../formats/gtfs/testing/gtfs.ts";
import { FORBIDDEN } from "../../model/change-time.ts";
import { LIMITS } from "./limits.ts";

const STOPS = `stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station,wheelchair_boarding
P,Hbf,48,16,1
P1,,48,16,0,P
P2,,48,16,0,P
front,,,,4,P2
hall,,,,3,P
far,,48.001,16,3,P
door,,48,16,2,P
stile,,48,16,2,P,2
bus,Vorplatz,48.001,16
A,Aue,49,16`;
const HEADER = "from_stop_id,to_stop_id,pathway_mode,is_bidirectional,traversal_time,length,max_slope,stair_count";

async function station(rows, stops = STOPS) {
  const { feed, report } = await importWith({
    "stops.txt": stops,
    "stop_times.txt": stopTimes("T1 A 08:00 P1 08:10 P2 08:20 bus 08:30"),
    "pathways.txt": [HEADER, ...rows].join("\n"),
  });
  const ids = column(feed.stops.id);
  const { changeStart, changeTo, changeStepFree } = feed.timetable;
  const seconds = (from, to) => changeStepFree[changeTo.indexOf(ids.indexOf(to), changeStart[ids.indexOf(from)])];
  return { seconds, skipped: reasons(report), wheelchair: feed.stops.wheelchair[ids.indexOf("P1")] };
}

test.each([
  ["a walkway, by its time", ["P1,P2,1,1,100,500"], 160],
  ["a walkway, by its length", ["P1,P2,1,1,,200"], 260],
  ["a walkway, by the distance", ["P1,far,1,1", "far,P2,1,1"], 284],
  ["a ramp", ["P1,P2,1,1,100,,0.083"], 160],
  ["lifts to a boarding area, not the stairs", ["P1,P2,2,1,10", "P1,hall,5,1,20", "hall,front,5,1"], 230],
  ["the shorter of two ways", ["P1,P2,1,1,300", "P1,door,1,1,50", "door,P2,1,1,50"], 160],
  ["stairs", ["P1,hall,5,1", "hall,P2,2,1"], FORBIDDEN],
  ["an escalator", ["P1,P2,4,1"], FORBIDDEN],
  ["a steep slope", ["P1,P2,1,1,,,-0.12"], FORBIDDEN],
  ["a walkway with steps", ["P1,P2,1,1,,,,-3"], FORBIDDEN],
  ["a lift that goes the other way", ["P2,P1,5,0", "P1,P2,2,1"], FORBIDDEN],
  ["no way that the feed knows", ["P1,hall,2,1"], 0],
])("between platforms: %s", async (_, rows, expected) => {
  const { seconds, skipped } = await station(rows);
  expect([seconds("P1", "P2"), seconds("P1", "P1"), skipped]).toEqual([expected, 0, []]);
});

test("a change to the street needs a step-free way out, and one from it a way in", async () => {
  const { seconds } = await station(["P1,door,7,0,40", "door,P1,4,0"]);
  expect([seconds("P1", "bus"), seconds("bus", "P1"), seconds("P2", "bus")]).toEqual([100, FORBIDDEN, 0]);
});

test("an entrance that bars wheelchairs is no way out, and says nothing of the platform", async () => {
  const { seconds, wheelchair } = await station(["P1,stile,1,1"]);
  expect([seconds("P1", "bus"), wheelchair]).toEqual([FORBIDDEN, 0]);
});

test("an entrance inherits its station's wheelchair access", async () => {
  const { seconds } = await station(["P1,door,1,1"], STOPS.replace("Hbf,48,16,1", "Hbf,48,16,1,,2"));
  expect(seconds("P1", "bus")).toBe(FORBIDDEN);
});

test("bad rows are counted, and a bad measure does not lose a lift", async () => {
  const { seconds, skipped } = await station(["P1,P9,1,1", "P1,P2,9,1", "P1,P2,1,", "P1,P2,5,1,-4"]);
  expect(seconds("P1", "P2")).toBe(150);
  expect(skipped).toEqual([
    "1 pathways.txt: unknown stop_id",
    "1 pathways.txt: unknown pathway_mode",
    "1 pathways.txt: bad is_bidirectional",
    "1 pathways.txt: bad traversal_time (the pathway is kept without one)",
  ]);
});

test("a search that is cut short does not conclude that there are only stairs", async () => {
  const nodes = Array.from({ length: LIMITS.pathwaysSearched }, (_, index) => `n${index}`);
  const corridor = [...nodes, "P2"].map((node, index) => `${nodes[index - 1] ?? "P1"},${node},1,1,1`);
  const stops = [STOPS, ...nodes.map((node) => `${node},,,,3,P`)].join("\n");
  expect((await station(["P1,P2,2,1,1", ...corridor], stops)).seconds("P1", "P2")).toBe(0);
});
