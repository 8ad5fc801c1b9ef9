import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFeedFile } from "../../timetable/build/feed-file.ts";
import type { Entry } from "./feed-list.ts";
import { compiledIn, folderOf, zipIn } from "./folders.ts";

export async function digestOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  return hash.digest("hex");
}

/** Whether both of a feed's files are as they were written. An entry without a digest cannot tell. */
export async function isIntact(root: string, entry: Entry): Promise<boolean> {
  const folder = folderOf(root, entry);
  try {
    return (await digestOf(zipIn(folder))) === entry.sha256 && "feed" in (await readFeedFile(compiledIn(folder)));
  } catch {
    return false;
  }
}
