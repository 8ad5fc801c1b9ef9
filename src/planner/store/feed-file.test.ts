import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { FEED_FORMAT } from "../../timetable/build/encoding.ts";
import { readFeedFile, writeFeedFile } from "./feed-file.ts";

const folder = mkdtempSync(join(tmpdir(), "perron-feed-file-"));
const path = join(folder, "compiled");
afterAll(() => rmSync(folder, { recursive: true }));

const sample = {
  about: { attribution: "ÖBB", zones: ["Europe/Vienna"], firstDay: -3 },
  odd: Uint8Array.of(1, 2, 3),
  nested: { lat: Float32Array.of(48.25, Number.NaN), none: new Int32Array(0) },
  slice: Uint16Array.of(9, 8, 7, 6).subarray(1, 3),
};

async function sampleBytes() {
  await writeFeedFile(path, sample);
  return readFileSync(path);
}

function read(bytes) {
  writeFileSync(path, bytes);
  return readFeedFile(path);
}

test("reads back what was written, as views on shared memory", async () => {
  const { feed } = await read(await sampleBytes());
  expect(feed).toEqual(sample);
  expect(feed.odd.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(feed.nested.lat.buffer).toBeInstanceOf(SharedArrayBuffer);
});

test("stores a Buffer as its bytes", async () => {
  await writeFeedFile(path, { bytes: Buffer.from("ab") });
  expect(await readFeedFile(path)).toEqual({ feed: { bytes: Uint8Array.of(97, 98) } });
});

test("tells a missing file from one of another version", async () => {
  expect(await readFeedFile(join(folder, "none"))).toEqual({ unusable: "missing" });
  const bytes = await sampleBytes();
  bytes.writeUInt32LE(FEED_FORMAT + 1, 8);
  expect(await read(bytes)).toEqual({ unusable: "other_version" });
});

test("a file cut off anywhere is damaged", async () => {
  const bytes = await sampleBytes();
  for (let length = 0; length < bytes.length; length++) {
    expect(await read(bytes.subarray(0, length))).toEqual({ unusable: "damaged" });
  }
});

test("no changed byte gives a different feed", async () => {
  const bytes = await sampleBytes();
  for (let at = 0; at < bytes.length; at++) {
    const { feed = sample } = await read(bytes.with(at, bytes[at] ^ 1));
    expect(feed).toEqual(sample);
  }
});
