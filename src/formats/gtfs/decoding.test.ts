import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { checkedEncoding, openDecoding } from "./decoding.ts";
import { MIXED_ENCODING } from "./values.ts";

/** Reads tables that come in chunks of an odd size, which cut through letters and line ends. */
async function decoded(tables, encoding?, chunkBytes = 4099) {
  const fileOf = (bytes) => ({
    async *read() {
      for (let from = 0; from < bytes.length; from += chunkBytes) yield bytes.subarray(from, from + chunkBytes);
    },
  });
  const files = new Map(Object.entries(tables).map(([name, bytes]) => [name, fileOf(bytes)]));
  const decoding = openDecoding(files, encoding);
  const texts = {};
  for (const [name, file] of files) {
    texts[name] = "";
    for await (const block of decoding.textBlocks(name, file.read())) texts[name] += block;
  }
  return { texts, recoded: decoding.recoded(), codePage: decoding.codePage() };
}

const stops = (...names) => `stop_id,stop_name\n${names.map((name, at) => `BM${at},${name}\n`).join("")}`;
const POLISH = stops("Łódź Fabryczna", "Kraków Główny", "Świnoujście", "Częstochowa");
const PLAIN_ROWS = stops(...Array(30_000).fill("Hauptbahnhof"));

test.each([
  ["windows-1250", POLISH],
  ["windows-1250", stops("Plzeň hlavní nádraží", "České Budějovice", "Třeboň", "Břeclav")],
  ["windows-1251", stops("София", "Пловдив", "Стара Загора")],
  ["windows-1252", stops("Besançon Viotte", "Mâcon Ville", "Nîmes", "Sète", "Marcq-en-Barœul")],
  ["windows-1253", stops("Αθήνα", "Θεσσαλονίκη", "Λάρισα")],
  ["windows-1254", stops("İstanbul Söğütlüçeşme", "Eskişehir", "Balıkesir", "Elazığ")],
  ["windows-1257", stops("Rīga Pasažieru", "Liepāja", "Cēsis", "Jēkabpils", "Ķegums")],
  ["iso-8859-2", POLISH],
  ["iso-8859-5", stops("София", "Пловдив", "Стара Загора")],
  ["iso-8859-7", stops("Αθήνα", "Θεσσαλονίκη", "Λάρισα", "Άργος")],
  ["koi8-r", stops("София", "Пловдив", "Стара Загора")],
  ["cp850", stops("München Hbf", "Köln Süd", "Gießen", "Nürnberg")],
  ["cp852", POLISH],
  ["macroman", stops("München Hbf", "Köln Süd", "Gießen", "Nürnberg")],
])("a table in %s is read, and reported with a name (%#)", async (encoding, text) => {
  const { texts, recoded, codePage } = await decoded({ "stops.txt": iconv.encode(text, encoding) });
  expect(texts["stops.txt"]).toBe(text);
  expect(recoded).toEqual([{ file: "stops.txt", encoding, example: expect.stringMatching(/\P{ASCII}/u) }]);
  expect(text).toContain(`,${recoded[0].example}\n`);
  expect(codePage).toBe(encoding);
});

test.each(["utf-8", "windows-1250"])("accents in the last rows of a large table in %s are right", async (encoding) => {
  const text = PLAIN_ROWS + (encoding === "utf-8" ? "X,Mödling\n" : POLISH);
  const { texts } = await decoded({ table: iconv.encode(text.trimEnd(), encoding) });
  expect(texts.table.slice(-200)).toBe(text.slice(-200));
});

test.each(["utf-8", "utf-16le", "utf-16be"])("%s is read whatever code page is given", async (encoding) => {
  const text = POLISH.repeat(15_000);
  const table = iconv.encode(text.replaceAll("\n", "\r\n"), encoding, { addBOM: true });
  for (const given of [undefined, "windows-1251", MIXED_ENCODING]) {
    const { texts, recoded, codePage } = await decoded({ table }, given);
    expect(texts.table.replace("\uFEFF", "") === text).toBe(true);
    expect([recoded, codePage]).toEqual([[], undefined]);
  }
});

test("a table with a single accent takes the code page of the others", async () => {
  const french = stops("Besançon Viotte", "Mâcon Ville", "Nîmes", "Gare de l'Aéroport", "Hôtel de Ville");
  const tables = { one: iconv.encode(stops("Sète"), "windows-1252"), many: iconv.encode(french, "windows-1252") };
  const { texts } = await decoded({ ...tables, unicode: Buffer.from(POLISH) });
  expect(texts).toEqual({ one: stops("Sète"), many: french, unicode: POLISH });
});

test("a code page that is given holds, also for an accent at the very end", async () => {
  const { texts } = await decoded({ table: iconv.encode("stop_name\nCittà", "cp850") }, "cp850");
  expect(texts.table).toBe("stop_name\nCittà\n");
});

test("a table that was edited on Windows is read line by line on request", async () => {
  const table = Buffer.concat([Buffer.from(POLISH), iconv.encode("X,Sète\n", "windows-1252")]);
  const { texts, recoded, codePage } = await decoded({ table }, MIXED_ENCODING, 7);
  expect(texts.table).toBe(`${POLISH}X,Sète\n`);
  expect(recoded).toEqual([{ file: "table", encoding: MIXED_ENCODING, example: "Sète" }]);
  expect(codePage).toBe(MIXED_ENCODING);
});

test("a stray byte far down in UTF-8 is reported", async () => {
  const table = Buffer.concat([Buffer.from(POLISH.repeat(15_000)), iconv.encode("X,Sète\n", "windows-1252")]);
  expect((await decoded({ table })).recoded).toEqual([{ file: "table", encoding: "utf-8", example: "S\uFFFDte" }]);
});

test("a table that is padded with zeros is still read", async () => {
  const { texts, codePage } = await decoded({ table: Buffer.from(`${stops("Aue")}\0\0\0\0`) });
  expect(texts.table).toContain("BM0,Aue\n");
  expect(codePage).toBeUndefined();
});

test("a zero in a short table does not make it UTF-16", async () => {
  const text = "organization_name,is_producer\nVerkehrsverbund Süd\0,1\n";
  expect((await decoded({ table: Buffer.from(text) })).texts.table).toBe(text);
});

test("the example is a value that shows a wrong code page", async () => {
  const table = iconv.encode(stops("Côté nord", "Gare routière"), "windows-1252");
  expect((await decoded({ table }, "windows-1250")).recoded[0].example).toBe("Gare routičre");
});

test("only a code page can be chosen", () => {
  expect(checkedEncoding(" Windows-1250")).toBe("windows-1250");
  for (const name of ["klingon", "", "base64", "utf-16"]) expect(() => checkedEncoding(name)).toThrow("no code page");
});
