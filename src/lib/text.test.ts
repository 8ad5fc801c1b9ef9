import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeId, idText, plainText, quoted, unescapeId } from "./text.ts";

test.each([
  "S+U Alexanderplatz",
  "Wien <> Bratislava",
  "Basel<->Olten",
  "Köln Messe/Deutz [tief] (Gl. 11)",
  "دروازه\u200cدولت",
  "ශ්\u200dරී ලංකා",
  "Children < 6 & dogs go free",
])("%s stays whole", (name) => {
  expect(plainText(name)).toBe(name);
});

test.each([
  ["a joiner in a script that has none", "Be\u200crn", "Bern"],
  ["a run of joiners", "ه\u200c\u200d\u061c\u200cد", "هد"],
  ["blank letters and tags", "B\u3164e\u2800r\u034fn\u{e0041}\u{e0080}", "Bern"],
  ["a terminal's colours", "\u001b[1;31mBern\u001b[0m", "Bern"],
  ["a Markdown image", "![a]\u200b(//x.test)", "![a] (//x.test)"],
  ["a tag that shows only once normalised", "<\u212abd>Bern", "Bern"],
])("%s is taken out", (_what, text, plain) => {
  expect(plainText(text)).toBe(plain);
});

test("a quotation ends where we end it", () => {
  expect(quoted('a" b＂ c\\')).toBe(`"a' b' c\\ "`);
});

test("a usual id is shown as it is", () => {
  expect(["oebb:at:49:1349", "vbb:Köln Süd"].map(escapeId)).toEqual(["oebb:at:49:1349", "vbb:Köln Süd"]);
  expect(["oebb:at:49:1349", "vbb:Köln Süd"].map(idText)).toEqual(["oebb:at:49:1349", '"vbb:Köln Süd"']);
});

const PIECES = [...'<>[]()!"\\ a\n\u200c\u200b\u212a\u0338\u{e0041}ه', "\\u0041", "\ud800", "\u001b[0m"];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 20 }).map((pieces) => pieces.join(""));

test("cleaning twice changes nothing, and any id comes back, read as JSON or not", () => {
  const property = fc.property(awkward, (text) => {
    expect(plainText(plainText(text, 12), 12)).toBe(plainText(text, 12));
    expect(unescapeId(escapeId(text).trimEnd())).toBe(text);
    expect(JSON.parse(`"${escapeId(text)}"`)).toBe(text);
  });
  fc.assert(property, { seed: 8, numRuns: 2000 });
});

test("a simple name comes out as it would from the whole cleaning", () => {
  const name = fc.string({ unit: fc.constantFrom(..."aZ9_ Àßž×.,:;/()+&'-]<\"\\\u00ad\u0301"), maxLength: 8 });
  // A line break at the end changes nothing, but is not simple.
  const property = fc.property(name, fc.integer({ min: 2, max: 9 }), (text, length) => {
    expect([plainText(text, length), quoted(text, length)]).toEqual([
      plainText(`${text}\n`, length),
      quoted(`${text}\n`, length),
    ]);
  });
  fc.assert(property, { seed: 2027, numRuns: 2000 });
});
