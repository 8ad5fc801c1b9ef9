import fs from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { isoDate } from "../../model/time.ts";
import { setUp } from "./testing/scratch-store.ts";
import { smallFeed, zipped } from "./testing/small-feed.ts";

/** A feed with so many daily trips in each period. Dates are `YYMMDD`. */
function feedWith(...periods) {
  const trips = periods.flatMap(([, , count], service) =>
    Array.from({ length: count }, (_, n) => [service, `${service}-${n}`]),
  );
  const files = smallFeed();
  const table = (name, rows) => ({ [name]: [files[name].split("\n")[0], ...rows].join("\n") });
  return zipped({
    ...files,
    ...table(
      "calendar.txt",
      periods.map(([from, until], service) => `${service},1,1,1,1,1,1,1,20${from},20${until}`),
    ),
    ...table(
      "trips.txt",
      trips.map(([service, id]) => `R,${service},${id}`),
    ),
    ...table(
      "stop_times.txt",
      trips.map(([, id]) => `${id},08:00:00,08:00:00,A,1\n${id},25:00:00,25:00:00,B,2`),
    ),
  });
}

const THIS_SEASON = [270101, 271211, 20];
const NEXT_SEASON = [271212, 281209, 20];

/** A store on 1 December 2027, with the first edition added. */
async function holding(...periods) {
  const clock = { now: Date.parse("2027-12-01T05:00Z") };
  const calendar = vi.spyOn(Date, "now").mockImplementation(() => clock.real ?? clock.now);
  onTestFinished(() => calendar.mockRestore());
  const scratch = setUp({ clock: () => clock.now });
  const { store, save } = scratch;
  await store.add(save("city.zip", await feedWith(...periods)));
  async function update(periods, options) {
    save("city.zip", await feedWith(...periods));
    return store.update("city", options);
  }
  const short = (day) => isoDate(day).slice(2).replaceAll("-", "");
  const days = async () =>
    (await store.current()).feeds.map(({ feed: { about } }) => `${short(about.firstDay)}-${short(about.lastDay)}`);
  return { ...scratch, clock, update, days };
}

test.each([
  ["next season's is kept beside this one's", THIS_SEASON, [NEXT_SEASON], ["270101-271211", "271212-281209"]],
  ["the newer wins where they overlap", [270101, 271231, 20], [NEXT_SEASON], ["270101-271211", "271212-281209"]],
  ["a gap between them stays one", THIS_SEASON, [[280101, 281209, 20]], ["270101-271211", "280101-281209"]],
  [
    "a stray early trip displaces nothing",
    THIS_SEASON,
    [[271101, 271211, 1], NEXT_SEASON],
    ["270101-271211", "271212-281209"],
  ],
  [
    "nor do weeks of a skeleton service",
    THIS_SEASON,
    [[271101, 271211, 8], NEXT_SEASON],
    ["270101-271211", "271212-281209"],
  ],
  [
    "nor do the night trains of the season's eve",
    [270101, 271231, 20],
    [[271211, 271211, 4], NEXT_SEASON],
    ["270101-271211", "271212-281209"],
  ],
  [
    "a strike in mid-season counts from today",
    [270101, 281209, 20],
    [
      [271201, 271202, 4],
      [271203, 281209, 20],
    ],
    ["271201-281209"],
  ],
  [
    "so does one in a rolling export",
    [271130, 271229, 20],
    [
      [271201, 271203, 4],
      [271204, 271230, 20],
    ],
    ["271201-271230"],
  ],
  [
    "and a holiday timetable",
    [270101, 281209, 20],
    [
      [271201, 271214, 6],
      [271215, 281209, 20],
    ],
    ["271201-281209"],
  ],
  [
    "a low season counts from today",
    [270101, 281209, 1],
    [
      [271201, 280531, 1],
      [280601, 281209, 20],
    ],
    ["271201-281209"],
  ],
  [
    "a day without service stays one",
    THIS_SEASON,
    [
      [271101, 271130, 20],
      [271202, 271211, 20],
    ],
    ["271101-271211"],
  ],
  ["one that has begun replaces the old", THIS_SEASON, [[271101, 271205, 20]], ["271101-271205"]],
])("%s", async (_, first, second, expected) => {
  const { update, days, folders } = await holding(first);
  await update(second);
  expect(await days()).toEqual(expected);
  expect(folders()).toHaveLength(expected.length);
});

test("with force, a skeleton service is believed", async () => {
  const { update, days } = await holding(THIS_SEASON);
  await update([[271101, 271211, 8], NEXT_SEASON], { force: true });
  expect(await days()).toEqual(["271101-281209"]);
});

test("a correction of either season leaves the other", async () => {
  const { update, days, folders } = await holding(THIS_SEASON);
  await update([NEXT_SEASON]);
  await update([[271212, 281210, 20]], { force: true });
  await update([[271101, 271211, 19]]);
  expect(await days()).toEqual(["271101-271211", "271212-281210"]);
  expect(folders()).toHaveLength(2);
});

test("an edition goes once its last night train is in", async () => {
  const { store, update, days, folders, clock } = await holding(THIS_SEASON);
  await update([NEXT_SEASON]);
  expect((await store.lives())[0].ends).toBe(Date.parse("2028-12-10T00:00+01:00"));
  clock.now = Date.parse("2027-12-12T00:30+01:00");
  expect(await days()).toEqual(["271212-281209", "270101-271211"]);
  clock.now = Date.parse("2027-12-12T06:00+01:00");
  expect(await days()).toEqual(["271212-281209"]);
  expect((await store.update("city")).change).toBe("unchanged");
  expect(folders()).toHaveLength(1);
});

test("a clock that is set ahead deletes nothing that is still in force", async () => {
  const { store, update, days, clock } = await holding(THIS_SEASON);
  await update([NEXT_SEASON]);
  Object.assign(clock, { real: clock.now, now: Date.parse("2028-03-01") });
  await store.update("city");
  await update([[271212, 281210, 20]]);
  clock.now = clock.real;
  expect(await days()).toEqual(["270101-271211", "271212-281210"]);
});

test.each([
  ["expired on 2027-11-30", [[270101, 271130, 20]]],
  ["lost most of its trips (1 a day, down from 20)", [[270101, 271211, 1]]],
  [
    "lost most of its trips",
    [
      [270101, 271130, 19],
      [270101, 271211, 1],
    ],
  ],
  ["lost most of its trips", [[271212, 281209, 1]]],
  ["lost most of its trips (4 a day, down from 20)", [[271202, 271203, 20]]],
  [
    "lost most of its trips (5 a day, down from 20)",
    [
      [271101, 271211, 4],
      [271203, 271203, 8],
    ],
  ],
])("an update that has %s needs force (%#)", async (fault, periods) => {
  const { store, update, folders } = await holding(THIS_SEASON);
  const before = await store.current();
  await expect(update(periods)).rejects.toThrow(fault);
  expect(await store.current()).toBe(before);
  expect(folders()).toHaveLength(1);
  expect((await update(periods, { force: true })).change).toBe("replaced");
});

test("fewer trips with as much service a day are no loss", async () => {
  const { update } = await holding([270101, 270430, 20], [270501, 270831, 20], [270901, 271211, 20]);
  expect((await update([NEXT_SEASON])).feed.editions).toHaveLength(2);
});

test("anything replaces a feed that has expired or is lost", async () => {
  const expired = await holding([270101, 271031, 20]);
  expect((await expired.update([[270101, 271130, 1]])).change).toBe("replaced");
  const lost = await holding(THIS_SEASON);
  fs.rmSync(lost.stored(""), { recursive: true });
  expect((await lost.update([[270101, 271211, 1]])).change).toBe("replaced");
});

test("a kept edition is compiled anew for its own days, and dropped by an update if it is lost", async () => {
  const { store, open, update, days, stored } = await holding([270101, 271231, 20]);
  const kept = stored("");
  await update([NEXT_SEASON]);
  fs.rmSync(join(kept, "compiled"));
  await store.ready();
  expect(await days()).toEqual(["270101-271211", "271212-281209"]);
  fs.rmSync(kept, { recursive: true });
  expect((await open().current()).problems).toHaveLength(1);
  await store.update("city");
  expect(await open().current()).toMatchObject({ feeds: [{ name: "city" }], problems: [] });
});

test("a feed of format 1 is kept, with its spelling, beside a later edition", async () => {
  const { open, zip, listFile } = setUp();
  fs.cpSync(new URL("testing/format-1", import.meta.url), dirname(listFile), { recursive: true });
  const store = open({ clock: () => Date.parse("2027-06-01") });
  await store.add(await zip("coast.zip", "Beta", { from: "20280101" }), { name: "coast" });
  await store.ready();
  expect((await store.current()).feeds.filter(({ name }) => name === "coast")).toHaveLength(2);
  expect(JSON.parse(fs.readFileSync(listFile, "utf8")).feeds[0].kept).toMatchObject([
    { edition: "7df1b8fbbf09", encoding: "utf-8+windows-1252" },
  ]);
});
