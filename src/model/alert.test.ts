import { expect, test } from "vitest";
import { alertWords, isForBusesOnly, linkIn, mayStop, wordedAlert } from "./alert.ts";

test.each([
  ["Gleis&nbsp;3 &ouml;ffnet, d&#39;ici l&#xE0;", "Gleis 3 öffnet, d'ici là"],
  ["Stra&amp;szlig;e", "Straße"],
  ["B&B, a < b, ?x=1&copy=2", "B&B, a < b, ?x=1&copy=2"],
  ["<h2>Works</h2><ul><li>Line 1</li><li>Line 2!</li></ul><p>Sorry</p>", "Works. Line 1. Line 2! Sorry"],
  ["Take <b>bus</b><br>4 to <a href='x'>Ulm</a>.", "Take bus 4 to Ulm."],
  ["<style>p { color: red }</style><!-- a > b -->Closed<script>x()", "Closed"],
  ["&lt;img src=x&gt;a &amp;lt;i&amp;gt;b <<b>img src=x>&#27;", "a b"],
  ["![x&#93;&#40;https://example.org)", "![x] (https://example.org)"],
])("%s reads as plain words", (html, words) => {
  expect(alertWords(html)).toBe(words);
});

test.each([
  [
    {
      header: "Diverted",
      description: "Burst main at the bridge",
      causeDetail: "Burst main",
      effectDetail: "Via the ring",
    },
    { title: "Diverted", text: "Burst main at the bridge. Via the ring" },
  ],
  [{ effectDetail: "Taxis only", effect: "OTHER_EFFECT" }, { title: "Taxis only" }],
  [{ cause: "STRIKE" }, { title: "strike" }],
  [{ effect: "NO_SERVICE" }, { title: "no service", effect: "no_service" }],
  [{ header: "Personenaufzug außer Betrieb", effect: "NO_SERVICE" }, { title: "Personenaufzug außer Betrieb" }],
  [
    { header: "Strike", description: 'Use <a class="x" href="https://example.org/?a=1&amp;b=2">the metro</a>' },
    { title: "Strike", text: "Use the metro", url: "https://example.org/?a=1&b=2" },
  ],
  [{ header: "<a href='javascript:x()'>Strike</a><!-- <a href='https://example.org'> -->" }, { title: "Strike" }],
  [{ header: "<p></p>", effect: "UNKNOWN_EFFECT" }, undefined],
])("%j keeps what it says", (published, alert) => {
  expect(wordedAlert(published)).toEqual(alert);
});

test("a long message without a header is not lost to the length of a title", () => {
  const description = `${"Works. ".repeat(60)}Use bus 9.`;
  expect(wordedAlert({ description }).text).toBe(description);
});

test.each([
  ["No trams between Bach and Celle", [0, 2], true],
  ["No trams between Bach and Celle", [0, 1], false],
  ["No trams between Bach and Celle", [2, 3], false],
  ["No trams between the zoo and the bridge", [0, 1], true],
  ["Stop Bach is closed", [0, 1], true],
  ["Stop Bach is closed", [0, 2], false],
  ["The 09:00 is cancelled", [0, 3], false],
])("whether %j may stop a ride between calls %j", (title, ride, expected) => {
  const calls = ["Aach", "Bach", "Celle", "Dorf"].map((name, at) => ({ stop: { name }, departure: { planned: at } }));
  const alert = { title, effect: "no_service" };
  expect(mayStop(alert, calls, ...ride)).toBe(expected);
  expect(mayStop({ ...alert, from: 3 }, calls, ...ride)).toBe(false);
  expect(mayStop({ ...alert, effect: "detour" }, calls, ...ride)).toBe(false);
});

test.each([
  ["The Bach stop is closed", true],
  ["The lift at the Bach stop is closed", false],
  ["The Bach stop has moved", false],
])("whether a stop's notice %j may stop a ride from there", (title, expected) => {
  const calls = ["Bach", "Celle"].map((name, at) => ({ stop: { name }, departure: { planned: at } }));
  expect(mayStop({ title, stops: ["Bach"] }, calls, 0, 1)).toBe(expected);
});

test.each([
  ["Frankfurt: Busse 52, 87 - Haltestelle verlegt", "suburban", true],
  ["Bus 52: stop moved", "tram", true],
  ["Bus 52: stop moved", "bus", false],
  ["Bus 52 replaces all trains", "suburban", false],
  ["Bus 52 statt S4", "suburban", false],
  ["Station closed, take bus 52", "suburban", false],
])("whether %j is nothing to a %s", (title, mode, expected) => {
  expect(isForBusesOnly({ title }, { mode, line: "S 4" })).toBe(expected);
});

test.each([
  [`<a href="https://example.org/l'ete">`, "https://example.org/l'ete"],
  ["<a href = ' https://example.org/a'>", "https://example.org/a"],
  ["<a href=https://example.org/a>", "https://example.org/a"],
  ['<a href="https://example.org/line 5.pdf">', undefined],
])("the link in %s is whole or left out", (html, link) => expect(linkIn(html)).toBe(link));

test("a link that is all spaces takes no time", () => {
  const start = performance.now();
  for (let n = 0; n < 5; n++) linkIn(`<a href=${" ".repeat(49_000)}`);
  expect(performance.now() - start).toBeLessThan(1000);
});
