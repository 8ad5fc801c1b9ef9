import { closeSync, createReadStream, fstatSync, openSync, readSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import {
  CHUNK_BYTES,
  type Decoded,
  decodeFeed,
  encodeFeed,
  type FeedFile,
  FORMAT_MARK,
} from "../../timetable/build/encoding.ts";
import type { Feed } from "../../timetable/feed.ts";

export const writeFeedFile = (path: string, feed: Feed): Promise<void> => writeFile(path, encodeFeed(feed));

/** From its first bytes alone, so it may still prove damaged. False if it cannot be read. */
export async function isOfThisFormat(path: string): Promise<boolean> {
  return buffer(createReadStream(path, { end: FORMAT_MARK.length - 1 })).then(
    (found) => found.equals(FORMAT_MARK),
    () => false,
  );
}

export type Opened = Decoded | { unusable: "missing" };

/** Closes the file of a feed that was dropped before all of it was read. */
const abandoned = new FinalizationRegistry(closeSync);

/**
 * A feed whose parts are read when they are first used, which cannot wait for a promise. The file stays open until
 * then, so that an update which deletes it fails no question under way. `damage` gives what a bad part throws.
 */
export function openFeedFile(path: string, damage: FeedFile["damage"]): Opened {
  const file = openFile(path, damage);
  if (!file) return { unusable: "missing" };
  let decoded: Decoded | undefined;
  try {
    decoded = decodeFeed(file);
    return decoded;
  } finally {
    if (!decoded || "unusable" in decoded) file.close();
  }
}

/** All of it, checked. */
export async function readFeedFile(path: string): Promise<Opened> {
  const damage = new Error("damaged");
  const file = openFile(path, (cause) => cause ?? damage);
  if (!file) return { unusable: "missing" };
  try {
    const decoded = decodeFeed(file);
    return "feed" in decoded ? { feed: { ...decoded.feed } } : decoded;
  } catch (error) {
    if (error !== damage) throw error;
    return { unusable: "damaged" };
  } finally {
    file.close();
  }
}

function openFile(path: string, damage: FeedFile["damage"]): Required<FeedFile> | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(path, "r");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
  const file = {
    size: fstatSync(descriptor).size,
    damage,
    read(offset: number, length: number) {
      const bytes = new Uint8Array(new SharedArrayBuffer(length));
      // What a file that was cut short leaves out fails the checksum.
      for (let at = 0, read = 1; at < length && read > 0; at += read) {
        read = readSync(descriptor, bytes.subarray(at, at + CHUNK_BYTES), { position: offset + at });
      }
      return bytes;
    },
    close() {
      if (abandoned.unregister(file)) closeSync(descriptor);
    },
  };
  abandoned.register(file, descriptor, file);
  return file;
}
