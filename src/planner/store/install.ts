import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { rename, stat } from "node:fs/promises";
import { WordedError } from "../../model/worded-error.ts";
import type { ImportOutcome, ImportProgress } from "../../ports/feed-admin.ts";
import { readFeedFile, writeFeedFile } from "./feed-file.ts";
import { type Entry, type List, readList, whileLocked, withEntry, writeList } from "./feed-list.ts";
import { compiledIn, folderOf, inWorkFolder, newEdition, sweep, zipIn } from "./folders.ts";
import { fetchZip, printableOrigin } from "./origin.ts";

export interface Installation {
  name: string;
  origin: string;
  /**
   * What the entry holds besides the timetable; throws if the list forbids the feed. Asked before the slow work, and
   * again once the list is locked.
   */
  particulars(list: List): Pick<Entry, "realtime" | "terms">;
  /** How to read the tables that are not Unicode. */
  reading: Pick<Entry, "encoding" | "encodingChosen">;
  /** The edition to keep if the origin still has its bytes. */
  held?: Entry;
  userAgent: string;
  onProgress?: ImportProgress;
}

export type Installed = Omit<ImportOutcome, "feed"> & { entry: Entry };

/** Fetches and imports a feed beside the others, and then lists it in one step. */
export async function install(root: string, installation: Installation): Promise<Installed> {
  const { name, origin, particulars, reading, held, userAgent, onProgress } = installation;
  particulars(readList(root));
  // What killed imports left behind may be the room that this one needs.
  await whileLocked(root, (list) => sweep(root, list.feeds));

  return inWorkFolder(root, async (work) => {
    const zip = zipIn(work);
    const { modified, validators } = await fetchZip(origin, zip, { userAgent, onProgress, held: held?.validators });
    const sha256 = modified ? await digestOf(zip) : held?.sha256;
    const check = { sha256, validators, checkedAt: Date.now() };

    if (held && held.sha256 === sha256) {
      return whileLocked(root, async (list) => {
        particulars(list);
        // Another command may have brought a later edition meanwhile, of which this check says nothing.
        const listed = list.feeds.find((other) => other.name === name) ?? held;
        const entry = listed.edition === held.edition ? { ...listed, ...check } : listed;
        await writeList(root, withEntry(list, entry));
        return { entry, change: "unchanged", skipped: [], recoded: [] };
      });
    }

    const { facts, ...report } = await compile(work, origin, reading, onProgress);
    return whileLocked(root, async (list) => {
      const entry: Entry = { name, edition: newEdition(), origin, ...particulars(list), ...facts, ...check };
      const changed = withEntry(list, entry);
      await rename(work, folderOf(root, entry));
      await writeList(root, changed);
      await sweep(root, changed.feeds);
      return { entry, change: changed.feeds.length > list.feeds.length ? "added" : "replaced", ...report };
    });
  });
}

async function compile(folder: string, origin: string, reading: Installation["reading"], onProgress?: ImportProgress) {
  const { importFeed } = await import("../../formats/gtfs/import-feed.ts");
  const zip = zipIn(folder);
  const { feed, report } = await importFeed(zip, {
    encoding: reading.encoding,
    onProgress: (fraction) => onProgress?.({ step: "import", fraction }),
  }).catch((error) => {
    if (!(error instanceof WordedError)) throw error;
    throw new WordedError(error.code, `Could not import ${printableOrigin(origin)}. ${error.message}`);
  });
  await writeFeedFile(compiledIn(folder), feed);
  const { stops, routes, trips, stopTimes, skipped, recoded, codePage } = report;
  const { firstDay, lastDay } = feed.about;
  const { size: bytes } = await stat(zip);
  const facts = { bytes, stops, routes, trips, stopTimes, firstDay, lastDay, zone: feed.timetable.zone };
  return { facts: { ...facts, ...(reading.encodingChosen ? reading : { encoding: codePage }) }, skipped, recoded };
}

async function digestOf(path: string): Promise<string> {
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
