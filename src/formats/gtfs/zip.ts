import type { FileHandle } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import yauzl from "yauzl";
import { refusal } from "../../timetable/build/limits.ts";

const END_SIGNATURE = "PK\x05\x06";
const END_RECORD_BYTES = 22;
const STORED = 0;
const DEFLATED = 8;
const CHUNK_BYTES = 2 ** 18;
/** The end record with the longest comment, and as much again of what may be appended. */
const TAIL_BYTES = 2 ** 17;

/** Some download servers append a web page to a zip. yauzl would refuse it, so it is shown only the zip itself. */
export async function readZip(handle: FileHandle, size: number): Promise<yauzl.ZipFile> {
  const tailStart = Math.max(0, size - TAIL_BYTES);
  const tail = await readRange(handle, tailStart, size);
  const record = tail.lastIndexOf(END_SIGNATURE, -END_RECORD_BYTES);
  // The record ends with the length of the comment that follows it.
  const end =
    record < 0 ? size : tailStart + record + END_RECORD_BYTES + tail.readUInt16LE(record + END_RECORD_BYTES - 2);

  const reader = new (class extends yauzl.RandomAccessReader {
    override _readStreamForRange(from: number, to: number) {
      return Readable.from(chunks(handle, from, to), { objectMode: false });
    }
  })();
  return yauzl.fromRandomAccessReaderPromise(reader, Math.min(end, size), { autoClose: false });
}

/** Inflates here, since yauzl does it in small chunks, which is slow, and does not compare the checksum. */
export async function* readEntry(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncIterable<Buffer> {
  const method = entry.compressionMethod;
  if (method !== STORED && method !== DEFLATED) {
    throw refusal(
      `The zip uses compression method ${method}, which is not supported.`,
      "Unpack it and give the folder.",
    );
  }
  const raw = await zip.openReadStreamPromise(entry, { decodeFileData: false });
  // An error of either stream reaches the loop below.
  const data = method === STORED ? raw : pipeline(raw, createInflateRaw({ chunkSize: CHUNK_BYTES }), () => {});
  let size = 0;
  let checksum = 0;
  for await (const chunk of data) {
    size += chunk.length;
    if (size > entry.uncompressedSize) throw new Error(`${entry.fileName} is larger than it says`);
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error(`wrong checksum of ${entry.fileName}`);
}

async function* chunks(handle: FileHandle, from: number, to: number): AsyncIterable<Buffer> {
  for (let at = from; at < to; at += CHUNK_BYTES) {
    const chunk = await readRange(handle, at, Math.min(to, at + CHUNK_BYTES));
    if (chunk.length === 0) return;
    yield chunk;
  }
}

async function readRange(handle: FileHandle, from: number, to: number): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(to - from), 0, to - from, from);
  return buffer.subarray(0, bytesRead);
}
