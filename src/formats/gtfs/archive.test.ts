import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import iconv from "iconv-lite";
import { afterAll, expect, test } from "vitest";
import yazl from "yazl";
import { LIMITS } from "../../timetable/build/limits.ts";
import { importFeed } from "./import-feed.ts";
import { openTables } from "./tables.ts";
import { CLEAN } from "./testing/gtfs.ts";

const scratch = mkdtempSync(join(tmpdir(), "perron-gtfs-"));
afterAll(() => rmSync(scratch, { recursive: true }));
const clean = await importFeed(CLEAN);

function saved(bytes) {
  const path = join(mkdtempSync(join(scratch, "zip-")), "feed.zip");
  writeFileSync(path, bytes);
  return path;
}

function zipped(files, options) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name, options);
  zip.end();
  return buffer(zip.outputStream);
}

const changed = (change) => Object.fromEntries(Object.entries(CLEAN).map(([name, text]) => [name, change(text)]));
const under = (folder) => Object.fromEntries(Object.entries(CLEAN).map(([name, text]) => [`${folder}/${name}`, text]));

test.each([
  ["a BOM", (text) => `\uFEFF${text}`],
  ["UTF-16", (text) => iconv.encode(text, "utf-16le", { addBOM: true })],
  ["big-endian UTF-16", (text) => iconv.encode(text, "utf-16be", { addBOM: true })],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["padding", (text) => text.replace(/[^,\n]+/g, " $&  ")],
  ["quotes", (text) => text.replace(/[^,\n]+/g, '"$&"')],
  ["padded quotes", (text) => text.replace(/[^,\n]+/g, ' "$&" ')],
  ["tabs", (text) => text.replaceAll(",", "\t")],
  ["semicolons and decimal commas", (text) => `sep=;\n${text.replaceAll(",", ";").replaceAll(".", ",")}`],
  ["a header in capitals", (text) => text.replace(/.*/, (header) => header.toUpperCase())],
  ["empty rows", (text) => `\n${text.replaceAll("\n", "\n\n,,\n")}\n`],
  ["short rows", (text) => text.replace("\n", ",note,remark\n")],
  ["H:MM", (text) => text.replace(/0(8:\d\d):00/g, "$1")],
  ["dashed dates", (text) => text.replace(/(2027)(\d\d)(\d\d)/g, "$1-$2-$3")],
])("a feed saved with %s equals the clean one", async (_, change) => {
  expect(await importFeed(saved(await zipped(changed(change))))).toEqual(clean);
});

test("a feed saved with Windows-1252 equals the clean one, and its report says so", async () => {
  const { feed, report } = await importFeed(saved(await zipped(changed((text) => iconv.encode(text, "windows-1252")))));
  expect(feed).toEqual(clean.feed);
  expect(report.recoded).toEqual([
    { file: "agency.txt", encoding: "windows-1252", example: "Südbahn" },
    { file: "stops.txt", encoding: "windows-1252", example: "Mödling" },
  ]);
});

test("a sign in the last row of a long stop_times.txt is right", async () => {
  const padding = "T9,08:00:00,08:00:00,A,1,\n".repeat(20_000);
  const rows = CLEAN["stop_times.txt"].replace("\n", `,stop_headsign\n${padding}`);
  const { feed } = await importFeed(saved(await zipped({ ...CLEAN, "stop_times.txt": `${rows},Győr` })));
  const typed = await importFeed({ ...CLEAN, "stop_times.txt": `${rows},Győr` });
  expect(feed).toEqual(typed.feed);
  expect(feed).not.toEqual(clean.feed);
});

test("finds the feed in a nested folder, zipped or not", async () => {
  const files = { ...under("__MACOSX"), ...under("export/gtfs"), "readme.txt": "Hello" };
  expect(await importFeed(saved(await zipped(files)))).toEqual(clean);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, "folder", name)), { recursive: true });
    writeFileSync(join(scratch, "folder", name), text);
  }
  expect(await importFeed(join(scratch, "folder"))).toEqual(clean);
});

test("reads a zip with a page appended to it", async () => {
  expect(await importFeed(saved(Buffer.concat([await zipped(CLEAN), Buffer.from("<html></html>")])))).toEqual(clean);
});

test("refuses two feeds side by side", async () => {
  await expect(importFeed({ ...under("a"), ...under("b") })).rejects.toThrow(/holds both/);
});

test("refuses a zip that is cut short, altered, empty, absent or something else", async () => {
  const whole = await zipped(CLEAN, { compress: false });
  const altered = Buffer.from(whole.toString("latin1").replace("08:10", "08:11"), "latin1");
  const garbled = await zipped(CLEAN);
  garbled.fill(255, 60, 70);
  for (const bytes of [whole.subarray(0, -40), altered, garbled, "", "<html>Not found</html>"]) {
    await expect(importFeed(saved(bytes))).rejects.toMatchObject({
      code: "INVALID_INPUT",
      message: expect.stringContaining("broken zip"),
    });
  }
  await expect(importFeed(join(scratch, "absent.zip"))).rejects.toThrow(/no such file or folder/);
});

test("refuses what is too large before reading it", async () => {
  const path = saved("");
  truncateSync(path, LIMITS.archiveBytes + 1);
  await expect(importFeed(path)).rejects.toThrow(/more than 2 GB/);
  const files = new Map(Object.keys(CLEAN).map((name) => [name, { size: LIMITS.unpackedBytes / 2 }]));
  expect(() => openTables({ files }, () => {})).toThrow(/more than 16 GB when unpacked/);
});
