import fc from "fast-check";
import { expect, test } from "vitest";
import { inWords } from "../../mcp/testing/in-words.ts";
import { isoTime } from "../../model/time.ts";
import { firstDeparture, meansNow, readReturn, readTime, timeFrom } from "./when.ts";

/** A Friday. */
const NOW = "2027-01-15T10:00+01:00";

function read(text, { now = NOW, zone = "Europe/Berlin", argument = "time" } = {}) {
  const { time, notes } = readTime(text, { argument, zone, now: Date.parse(now) });
  return { iso: isoTime(time, zone), notes };
}

test.each([
  ["2027-01-15T10:00", [undefined, "", "now", " Now ", "today", "friday", "15.1.", "2027-01-15"]],
  ["2027-01-15T10:20", ["in 20 min", "in 20 minutes", "in 20m", "+20min", "20 minutes from now"]],
  ["2027-01-15T11:30", ["in 1h30", "in 1h 30m", "in 1.5 hours", "in 1,5 h", "in 1 hour and 30 minutes"]],
  ["2027-01-15T11:00", ["in an hour", "11 Uhr", "11h", "11 o'clock", "at 11", "11am", "this morning at 11"]],
  ["2027-01-15T12:00", ["noon", "12pm", "in 2 hours", "today at noon"]],
  ["2027-01-15T17:30", ["5:30 p.m.", "5.30pm", "5:30\u202fPM", "17.30", '"17:30"', "friday 17:30", "17:30 pm"]],
  ["2027-01-15T20:00", ["tonight at 8", "8 tonight", "tonight 20:00", "this evening at 8pm", "8 in the evening"]],
  ["2027-01-15T09:00", ["9:00", "Fri 9:00"]],
  [
    "2027-01-16T00:00",
    [
      "24:00",
      "midnight",
      "12am",
      "tomorrow 00:00",
      "saturday 0:00",
      "2027-01-15T24:00",
      "tonight at 12",
      "12 am saturday",
    ],
  ],
  ["2027-01-16T01:00", ["tonight at 1", "tonight 1am"]],
  ["2027-01-16T08:00", ["tomorrow at 8", "tomorrow 8", "8 Uhr", "tomorrow morning at 8", "on Saturday, 8am"]],
  ["2027-01-16T08:30", ["8:30", "8.30", "8h30", "8 Uhr 30", "8:30 tomorrow", "08:30:00", "8.30 Uhr", "sat 8.30"]],
  ["2027-01-17T08:00", ["the day after tomorrow at 8", "in 2 days at 8"]],
  ["2027-01-22T08:00", ["friday 8:00", "next friday 8:00"]],
  ["2027-12-24T18:00", ["2027-12-24T18:00", "2027-12-24 18:00:00", "2027-12-24T17:00:00.000Z", "2027/12/24 6pm"]],
  ["2027-12-24T18:00", ["2027-12-24T12:00-05:00", "2027-12-24 18:00 +0100", "2027-12-24 17:00 UTC"]],
  ["2027-12-24T18:00", ["2027-12-24T18:00:00+01:00[Europe/Berlin]", "Friday, 24 December 2027 at 18:00"]],
  ["2027-12-24T18:00", ["24.12.2027 18:00", "24.12. 18:00", "24.12 18:00", "24.12.27, 18 Uhr", "24. 12. 2027 18.00"]],
  ["2027-12-24T18:00", ["24 Dec 2027 18:00", "Dec 24, 2027 6 PM", "18:00 Dec 24", "24th of December at 18"]],
  ["2027-12-24T18:00", ["24/12/2027 18:00", "12/24/2027 18:00", "24-12-2027 18:00", "at 18 Dec 24"]],
  ["2027-01-15T10:00", ["jetzt", "maintenant", "heute", "aujourd’hui", "this morning", "heute Morgen", "ce matin"]],
  ["2027-01-15T10:30", ["in 30 Minuten", "in einer halben Stunde", "dans 30 minutes", "dans une demi-heure"]],
  ["2027-01-15T12:00", ["in 2 Stunden", "dans 2 heures", "heute Mittag", "à midi", "cet après-midi", "afternoon"]],
  ["2027-01-15T18:00", ["tonight", "ce soir 18h", "heute Abend um 6", "6 heures du soir"]],
  ["2027-01-16T07:00", ["tomorrow morning", "morgen früh", "Samstagmorgen", "Samstag Morgen", "demain matin"]],
  ["2027-01-16T08:00", ["morgen um 8", "Morgen, 8 Uhr", "demain à 8h", "am Samstag gegen 8 Uhr", "8 am saturday"]],
  ["2027-01-17T17:00", ["sunday evening", "Sonntagabend", "übermorgen abends", "dimanche soir", "après-demain 17h"]],
  ["2027-01-22T08:00", ["nächsten Freitag um 8", "vendredi prochain à 8 heures"]],
  ["2027-12-24T18:00", ["am 24. Dezember um 18 Uhr", "le 24 décembre 2027 à 18h00", "6 p.m. 24 Dec"]],
  ["2027-01-16T06:00", ["tomorrow", "saturday", "2027-01-16", "16.1.", "in 1 day"]],
  ["2027-03-03T06:00", ["03/03/2027", "3 March"]],
  ["2028-01-14T06:00", ["14.1."]],
  ["2028-02-29T06:00", ["29 Feb"]],
])("reads %s", (expected, texts) => {
  for (const text of texts) expect(read(text).iso, text).toBe(`${expected}:00+01:00`);
});

test.each([
  ["ambiguous", ["03/04/2027", "3/4 18:00", "03-04-2027"]],
  ["does not exist", ["31 February", "2027-02-29", "31.04.2027 8:00", "2027-13-01", "13/13/2027"]],
  ["last journey", ["last train", "the last tram tonight", "letzter Zug", "dernier train ce soir"]],
  ["two different days", ["tomorrow 20 January"]],
  ["any of several days", ["next week", "in April", "Ende März", "le mois prochain"]],
  ['"concert" is not understood', ["tomorrow after the concert"]],
  ["does not fall on", ["monday 2027-01-15"]],
  ["not a time of day", ["25:00", "24:30"]],
  ["contradicts", ["17:00 am", "tonight at 8am"]],
  [
    "can be read",
    [
      "soon",
      "not tomorrow",
      "tomorrow or sunday",
      "every monday",
      "tomorrow due",
      "tomorrow for two",
      "2 hours",
      "the sunday after easter",
      "tomorrow in 2 hours",
      "8:00 9:00",
      "2030-12",
      "8",
      "2027",
      "in 20",
      "8:75",
      "8-10",
      "24 Dec 26",
      "8:30 EST",
      "8 ".repeat(1e5),
    ],
  ],
])("refuses with a reason: %s", (reason, texts) => {
  for (const text of texts)
    expect(
      inWords(() => read(text)),
      text.slice(0, 40),
    ).toThrow(reason);
});

test("an error names the argument and quotes the words", () => {
  expect(inWords(() => read("soon", { argument: "arrive_by" }))).toThrow('`arrive_by` "soon"');
});

test("a time is local to the place, and so is today", () => {
  expect(read("09:00", { zone: "Europe/London" }).iso).toBe("2027-01-15T09:00:00+00:00");
  expect(read("today 06:00", { now: "2027-01-14T23:30Z" }).iso).toBe("2027-01-15T06:00:00+01:00");
});

test("a date alone ends with the day for arrive_by", () => {
  expect(read("today", { argument: "arrive_by" }).iso).toBe("2027-01-15T23:59:59+01:00");
});

test("a part of the day is its start, or its end for arrive_by, with a note", () => {
  expect(inWords(read("tomorrow morning").notes)).toEqual([expect.stringContaining("read as from 2027-01-16 07:00")]);
  expect(read("tomorrow morning", { argument: "arrive_by" }).iso).toBe("2027-01-16T12:00:00+01:00");
  expect(read("morning", { now: "2027-01-15T12:30+01:00" }).iso).toBe("2027-01-16T07:00:00+01:00");
  expect(read("this evening", { now: "2027-01-15T23:30+01:00" }).iso).toBe("2027-01-15T23:30:00+01:00");
});

test.each(["23:50", "friday 23:50"])("%s just after midnight is the one that has just passed", (text) => {
  expect(inWords(read(text, { now: "2027-01-16T00:10+01:00" }))).toEqual({
    iso: "2027-01-15T23:50:00+01:00",
    notes: ["2027-01-15 23:50 is in the past."],
  });
});

test("the evening of a day when clocks change has the new offset", () => {
  expect(read("2027-10-31T22:00")).toEqual({ iso: "2027-10-31T22:00:00+01:00", notes: [] });
  expect(read("2027-03-28T22:00")).toEqual({ iso: "2027-03-28T22:00:00+02:00", notes: [] });
});

test("a skipped time moves to the safe side, with a note", () => {
  expect(inWords(read("2027-03-28 02:30"))).toEqual({
    iso: "2027-03-28T03:30:00+02:00",
    notes: [expect.stringContaining("Clocks go forward")],
  });
  expect(read("2027-03-28 02:30", { argument: "arrive_by" }).iso).toBe("2027-03-28T01:30:00+01:00");
});

test("a repeated time is the first unless that has passed, with a note", () => {
  expect(inWords(read("2027-10-31 02:30"))).toEqual({
    iso: "2027-10-31T02:30:00+02:00",
    notes: [expect.stringContaining("2027-10-31T02:30:00+01:00")],
  });
  expect(read("2:30", { now: "2027-10-31T02:10+01:00" }).iso).toBe("2027-10-31T02:30:00+01:00");
});

test.each([
  ["03/04/2027", "2027-03-04 or 2027-04-03"],
  ["16.01", "2027-01-15 16:01 or 2027-01-16 06:00"],
  ["at 8", "2027-01-15 20:00 or 2027-01-16 08:00"],
  ["tomorrow at 5", "2027-01-16 05:00 or 2027-01-16 17:00"],
  ["tomorrow at 3:00", "2027-01-16 03:00 or 2027-01-16 15:00"],
  ["half 12", "2027-01-15 11:30 or 2027-01-15 12:30"],
  ["monday night at 1", "2027-01-18 01:00 or 2027-01-19 01:00"],
  ["next weekend", "2027-01-16 or 2027-01-23"],
  ["monday 18", "2027-01-18 06:00 or 2027-01-18 18:00"],
])("%s is a question that names both readings", (text, both) => {
  expect(inWords(() => read(text))).toThrow(`could mean ${both}. Ask which`);
});

test.each([
  ["half past 7", "06:10", "15T07:30"],
  ["at 8", "19:00", "15T20:00"],
  ["at 8", "23:00", "16T08:00"],
  ["at 5", "10:00", "15T17:00"],
  ["at 5:30", "14:00", "15T17:30"],
  ["today at 9", "14:00", "15T21:00"],
  ["tomorrow at 2", "14:00", "16T14:00"],
  ["zwischen 8 und 22 Uhr", "06:00", "15T08:00"],
  ["between 8 and 8pm", "06:00", "15T08:00"],
  ["5:30", "14:00", "16T05:30"],
  ["at 05:30", "14:00", "16T05:30"],
  ["um 5:30", "14:00", "16T05:30"],
  ["5h", "14:00", "16T05:00"],
  ["morgen um 5 Uhr", "14:00", "16T05:00"],
])("%s said at %s is on the %s", (text, now, expected) => {
  expect(read(text, { now: `2027-01-15T${now}+01:00` }).iso).toBe(`2027-01-${expected}:00+01:00`);
});

test("a note tells of an hour that was put in the afternoon, and of the hour at which a day begins", () => {
  expect(inWords(read("at 5").notes)).toEqual([expect.stringContaining("read as from 2027-01-15 17:00")]);
  expect(inWords(read("tomorrow").notes)).toEqual([expect.stringContaining("read as from 2027-01-16 06:00")]);
  expect(read("tomorrow at 8").notes).toEqual([]);
});

test("in the small hours, tonight is this night", () => {
  const now = "2027-01-16T00:20+01:00";
  for (const text of [
    "tonight",
    "heute Nacht",
    "cette nuit",
    "stanotte",
    "esta noche",
    "vannacht",
    "bu gece",
    "friday night",
  ]) {
    expect(read(text, { now }).iso, text).toBe("2027-01-16T00:20:00+01:00");
  }
  expect(read("tonight at 2", { now }).iso).toBe("2027-01-16T02:00:00+01:00");
  expect(read("tonight at 10", { now }).iso).toBe("2027-01-16T22:00:00+01:00");
  expect(read("tonight", { now, argument: "arrive_by" }).iso).toBe("2027-01-16T05:00:00+01:00");
  expect(read("this evening", { now }).iso).toBe("2027-01-16T17:00:00+01:00");
});

test("on a weekend, this one is under way and the next is clear", () => {
  const now = "2027-01-17T10:00+01:00";
  expect(read("this weekend", { now }).iso).toBe("2027-01-17T10:00:00+01:00");
  expect(read("next weekend", { now }).iso).toBe("2027-01-23T06:00:00+01:00");
});

test.each([
  "by 9pm",
  "before 21:00",
  "arrive at 9pm",
  "bis 21 Uhr",
  "d'ici 21h",
  "entro le 21",
  "antes de las 21",
  "uiterlijk 21:00",
  "21'e kadar",
])("%s is an arrival, and never an earliest departure", (text) => {
  expect(read(text, { argument: "arrive_by" }).iso).toBe("2027-01-15T21:00:00+01:00");
  expect(inWords(() => read(text))).toThrow(/arriving by 2027-01-15 21:00.*plan_journey with `arrive_by`/);
});

test.each([
  "after 6pm",
  "not before 18:00",
  "leave at 6pm",
  "ab 18 Uhr",
  "à partir de 18h",
  "dopo le 18",
  "desde las 18",
  "na 18:00",
  "18'den sonra",
])("%s is a departure, and never a latest arrival", (text) => {
  expect(read(text).iso).toBe("2027-01-15T18:00:00+01:00");
  expect(inWords(() => read(text, { argument: "arrive_by" }))).toThrow(/leaving from 2027-01-15 18:00.*as `time`/);
});

test.each([
  ["between 5 and 7pm", "15T19:00:00"],
  ["within an hour", "15T11:00:00"],
  ["by monday", "18T23:59:59"],
  ["before monday", "17T23:59:59"],
  ["this weekend", "17T23:59:59"],
])("%s ends on the %s for arrive_by", (text, expected) => {
  expect(read(text, { argument: "arrive_by" }).iso).toBe(`2027-01-${expected}+01:00`);
});

test.each([
  ["2027-01-01", "2027-03-28"],
  ["2027-04-01", "2028-04-16"],
  ["2038-01-01", "2038-04-25"],
  ["2049-01-01", "2049-04-18"],
])("after %s, Easter is on %s", (day, easter) => {
  expect(read("easter sunday", { now: `${day}T10:00Z` }).iso.slice(0, 10)).toBe(easter);
});

test("only words for now mean now whenever they are said", () => {
  expect([undefined, " ", "asap", "jetzt", "subito", "şimdi"].every(meansNow)).toBe(true);
  expect(["10:00", "today", "in 1 min", "soon"].some(meansNow)).toBe(false);
});

const setting = { argument: "time", zone: "Europe/Berlin", now: Date.parse(NOW) };
const wall = (time) => isoTime(time, setting.zone).slice(8, 16);

test.each([
  ["at 6", "18T18:00"],
  ["tuesday", "19T06:00"],
  ["the 18th", "18T09:00"],
  ["the 20th at 9", "20T09:00"],
])("after setting out on the 18th at 9:00, the way back %s is on the %s", (text, expected) => {
  expect(wall(readReturn(text, Date.parse("2027-01-18T09:00+01:00"), setting).time)).toBe(expected);
});

test("a spoken hour of a described journey is the one that fits the journey", () => {
  expect(wall(timeFrom("half past 3", Date.parse("2027-01-15T14:00+01:00"), setting))).toBe("15T15:30");
  expect(wall(firstDeparture("at 7", true, setting))).toBe("15T07:00");
  expect(wall(firstDeparture("at 1", false, setting))).toBe("15T13:00");
  expect(inWords(() => firstDeparture("today at 7", true, setting))).toThrow("07:00 or 2027-01-15 19:00");
});

test("any row of words is a time or a clear error", () => {
  const words =
    "at 8 0 31 9999 12. 8:30 3/4 0.0. half to in a month week next last friday night morgen am weekend - after";
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words.split(" ")), { minLength: 1, maxLength: 6 }), (row) => {
      try {
        expect(read(row.join(" ")).iso).toMatch(/^\d{4}-\d\d-\d\dT/);
      } catch (error) {
        expect(error.code).toBe("INVALID_INPUT");
      }
    }),
    { numRuns: 300 },
  );
});

test.each([
  ["2027-03-12T08:00", ["2027-03-12 08:00-10:00", "12.3.2027 8:00-10:00", "12 March 2027 8am-10:00"]],
  ["2027-03-12T19:00", ["2027-03-12T08:00-10:00", "2027-03-12 08:00:00-10:00", "2027-03-12 08:00 UTC-10"]],
])("a dash after a date and a time is a range's, unless ISO 8601 or UTC makes it an offset's: %s", (time, texts) => {
  for (const text of texts) expect(read(text).iso, text).toBe(`${time}:00+01:00`);
});

test.each([
  ["2027-03-12 22:00-01:00", ["2027-03-12T22:00:00+01:00", "2027-03-13T00:00:00+01:00"]],
  ["in 1.30 h", ["2027-01-15T11:18:00+01:00", "2027-01-15T11:30:00+01:00"]],
])("%s is a question", (text, readings) => {
  expect(() => read(text)).toThrow(expect.objectContaining({ notice: expect.objectContaining({ readings }) }));
});

test("hours and minutes with a colon are a length of time", () => {
  expect(read("in 1:30 h").iso).toBe("2027-01-15T11:30:00+01:00");
});

test("after a part of the day that has just ended is now, and not tomorrow", () => {
  expect(read("after lunch", { now: "2027-01-15T14:20+01:00" }).iso).toBe("2027-01-15T14:20:00+01:00");
  expect(read("after lunch", { now: "2027-01-15T20:00+01:00" }).iso).toBe("2027-01-16T14:00:00+01:00");
});

test.each(["tomorrow morning", "morgen früh", "yarın sabah 8'de"])("in the small hours, %s is a question", (text) => {
  const now = "2027-01-15T00:20+01:00";
  expect(inWords(() => read(text, { now }))).toThrow(/2027-01-15.0\d.*2027-01-16.0\d/);
  expect(read("tomorrow 08:00", { now }).iso).toBe("2027-01-16T08:00:00+01:00");
});

test("a timestamp means what the grammar makes of it", () => {
  const stamp = fc.tuple(
    fc.constantFrom("2027-01-15", "2027-03-04", "2027-03-28", "2027-10-31", "2027-02-30", "2020-12-12"),
    fc.constantFrom("T00", "T02", "T09", "T10", "T11", "T12", "T13", "T23"),
    fc.constantFrom(":00", ":30", ":59:07", ":15:00.250"),
    fc.constantFrom("", "Z", "+01:00", "+05:30"),
  );
  const uses = [
    readTime,
    (text, setting) => readReturn(text, setting.now, setting),
    (text, setting) => timeFrom(text, setting.now, setting),
  ];
  const argument = fc.constantFrom("time", "arrive_by", "final_arrival");
  const property = fc.property(stamp, argument, fc.constantFrom(...uses), (parts, argument, use) => {
    function outcome(text) {
      try {
        return use(text, { argument, zone: "Europe/Berlin", now: Date.parse(NOW) });
      } catch (error) {
        return error.notice.fault;
      }
    }
    // With a space before it, it goes to the grammar.
    expect(outcome(parts.join(""))).toEqual(outcome(` ${parts.join("")}`));
  });
  fc.assert(property, { seed: 2027, numRuns: 1000 });
});
