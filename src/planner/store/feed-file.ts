import { createReadStream } from "node:fs";
import { open, writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { CHUNK_BYTES, type Decoded, decodeFeed, encodeFeed, FORMAT_MARK } from "../../timetable/build/encoding.ts";
import type { Feed } from "../../timetable/feed.ts";

export const writeFeedFile = (path: string, feed: Feed): Promise<void> => writeFile(path, encodeFeed(feed));

/** From its first bytes alone, so it may still prove damaged. False if it cannot be read. */
export async function isOfThisFormat(path: string): Promise<boolean> {
  return buffer(createReadStream(path, { end: FORMAT_MARK.length - 1 })).then(
    (found) => found.equals(FORMAT_MARK),
    () => false,
  );
}

export async function readFeedFile(path: string): Promise<Decoded | { unusable: "missing" }> {
  const memory = await readShared(path);
  return memory ? decodeFeed(memory) : { unusable: "missing" };
}

async function readShared(path: string): Promise<SharedArrayBuffer | undefined> {
  const file = await open(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (!file) return undefined;
  try {
    const memory = new SharedArrayBuffer((await file.stat()).size);
    for (let at = 0; at < memory.byteLength; ) {
      const chunk = new Uint8Array(memory, at, Math.min(CHUNK_BYTES, memory.byteLength - at));
      const { bytesRead } = await file.read(chunk, 0, chunk.length, at);
      if (bytesRead === 0) break;
      at += bytesRead;
    }
    return memory;
  } finally {
    await file.close();
  }
}
