import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import url from "virtual:gazetteer-file";
import { lazy } from "../../lib/lazy.ts";
import { METRES_PER_DEGREE, type Position } from "../../model/place.ts";
import {
  BLOCK_RECORDS,
  BUCKETS,
  cellOf,
  FIELDS,
  type Field,
  GRID,
  PARTS,
  type Part,
  PER_DEGREE,
  RECORD_BITS,
  SIZE_STEP,
  slotOf,
} from "./layout.ts";

const file = readFileSync(new URL(url, import.meta.url));

function bytesOf(part: Part): Buffer {
  let start = 4 * PARTS.length;
  const lengthAt = (index: number) => file.readUInt32LE(4 * index);
  for (let index = 0; PARTS[index] !== part; index++) start += 4 * Math.ceil(lengthAt(index) / 4);
  return file.subarray(start, start + lengthAt(PARTS.indexOf(part)));
}

function uint16s(part: Part): Uint16Array {
  const { buffer, byteOffset, length } = bytesOf(part);
  return new Uint16Array(buffer, byteOffset, length / 2);
}

const [blocks, blockStarts, blockSerials] = [bytesOf("blocks"), bytesOf("blockStarts"), bytesOf("blockSerials")];
const [sizes, buckets, index] = [bytesOf("sizes"), bytesOf("buckets"), bytesOf("index")];
const [rows, columns] = [uint16s("rows"), uint16s("columns")];

const bucketStarts = new Uint32Array(BUCKETS + 1);
for (let at = 0, sum = 0; at < BUCKETS; at++) {
  sum += buckets[at] ?? 0;
  bucketStarts[at + 1] = sum;
}

export const RECORDS = sizes.length;

const texts: Partial<Record<Part, string>> = {};

/** It begins and ends with a line break. */
export function textOf(part: "areas" | "townNames" | "otherNames"): string {
  texts[part] ??= brotliDecompressSync(bytesOf(part)).toString();
  return texts[part];
}

interface Block {
  lines: string[];
  values: Partial<Record<Field, string[]>>;
  serials?: number[];
}

const unpacked: Block[] = [];

function blockAt(number: number): Block {
  const packed = () => blocks.subarray(blockStarts.readUInt32LE(4 * number), blockStarts.readUInt32LE(4 * number + 4));
  unpacked[number] ??= { lines: brotliDecompressSync(packed()).toString().split("\n"), values: {} };
  return unpacked[number];
}

function valuesIn(number: number, field: Field): string[] {
  const { lines, values } = blockAt(number);
  values[field] ??= lines[FIELDS.indexOf(field)]?.split("\t") ?? [];
  return values[field];
}

function serialsIn(number: number): number[] {
  const block = blockAt(number);
  let serial = blockSerials.readUInt32LE(4 * number);
  block.serials ??= valuesIn(number, "step").map((step) => {
    serial += Number(step);
    return serial;
  });
  return block.serials;
}

const blockOf = (record: number): number => Math.floor(record / BLOCK_RECORDS);

export const fieldOf = (record: number, field: Field): string =>
  valuesIn(blockOf(record), field)[record % BLOCK_RECORDS] ?? "";

export const serialAt = (record: number): number => serialsIn(blockOf(record))[record % BLOCK_RECORDS] ?? 0;

export function recordWith(serial: number): number | undefined {
  let number = 0;
  for (let step = 2 ** RECORD_BITS / BLOCK_RECORDS; step >= 1; step /= 2) {
    const further = 4 * (number + step);
    if (further < blockSerials.length && blockSerials.readUInt32LE(further) <= serial) number += step;
  }
  const at = serialsIn(number).indexOf(serial);
  return at < 0 ? undefined : number * BLOCK_RECORDS + at;
}

export const sizeOf = (record: number): number => Math.round(SIZE_STEP ** (sizes[record] ?? 0));

export function positionOf(record: number): Position {
  const [lat, lon] = [fieldOf(record, "lat"), fieldOf(record, "lon")];
  if (lat) return { lat: Number(lat) / PER_DEGREE, lon: Number(lon) / PER_DEGREE };
  return {
    lat: ((rows[record] ?? 0) + GRID.south * GRID.rowsPerDegree) / GRID.rowsPerDegree,
    lon: ((columns[record] ?? 0) + GRID.west * GRID.columnsPerDegree) / GRID.columnsPerDegree,
  };
}

/** The records that are filed under a heading, and now and then one that is not. */
export function filedUnder(heading: string): number[] {
  const { bucket, check } = slotOf(heading);
  const records: number[] = [];
  for (let at = bucketStarts[bucket] ?? 0; at < (bucketStarts[bucket + 1] ?? 0); at++) {
    const entry = index.readUIntLE(3 * at, 3);
    if (entry >>> RECORD_BITS === check) records.push(entry % 2 ** RECORD_BITS);
  }
  return records;
}

/** Rows are gathered into bands of 64, which is 7 km. */
const BAND_BITS = 6;
const BANDS = 2 ** (16 - BAND_BITS);

/** The records of each band as a chain: `first[band]`, then `next` of that, up to -1. */
const bands = lazy(() => {
  const [first, next] = [new Int32Array(BANDS).fill(-1), new Int32Array(rows.length)];
  for (let record = 0; record < rows.length; record++) {
    const band = (rows[record] ?? 0) >> BAND_BITS;
    next[record] = first[band] ?? -1;
    first[band] = record;
  }
  return { first, next };
});

/** The towns this near, found without unpacking any. As the grid wraps around, some may be on another continent. */
export function townsAround(position: Position, reach: number): { record: number; metres: number }[] {
  const [row, column] = cellOf(position);
  const rowMetres = METRES_PER_DEGREE / GRID.rowsPerDegree;
  const columnMetres = (METRES_PER_DEGREE * Math.cos((position.lat * Math.PI) / 180)) / GRID.columnsPerDegree;
  const mostRows = Math.ceil(reach / rowMetres);
  const towns = [];
  const { first, next } = bands();
  for (let band = (row - mostRows) >> BAND_BITS; band <= (row + mostRows) >> BAND_BITS; band++) {
    for (let record = first[band & (BANDS - 1)] ?? -1; record >= 0; record = next[record] ?? -1) {
      const north = ((((rows[record] ?? 0) - row) << 16) >> 16) * rowMetres;
      const east = ((((columns[record] ?? 0) - column) << 16) >> 16) * columnMetres;
      const metres = Math.sqrt(north * north + east * east);
      if (metres <= reach) towns.push({ record, metres });
    }
  }
  return towns.sort((a, b) => a.record - b.record);
}
