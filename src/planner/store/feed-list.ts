import { readFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod/v4";
import { MIXED_ENCODING } from "../../formats/gtfs/values.ts";
import { WordedError } from "../../model/worded-error.ts";
import { FEED_NAME } from "./feed-name.ts";
import { renameWhenFree } from "./rename.ts";

const LIST_FORMAT = 2;
/** A lock that has not been touched for this long belongs to a killed process. */
export const STALE_LOCK_MS = 10_000;
const LOCK_WAIT = { attempts: 600, pauseMs: 50 };

// Loose, so that a field which a later release adds to this format survives our rewriting the list.
const LiveOrigin = z.looseObject({
  origin: z.string().refine((origin) => !/^https?:/.test(origin) || URL.canParse(origin)),
  /** By name in lower case. */
  headers: z.record(z.string(), z.string()).optional(),
});
/** One import of a feed. */
const Edition = z.object({
  /** New with each import, so that a feed's files never change under a reader. */
  edition: z.string().regex(/^[0-9a-f]{12}$/),
  terms: z.looseObject({ licence: z.string(), credit: z.string() }).optional(),
  /** What its tables that are not Unicode are read as: as found at its import, unless the operator chose it. */
  encoding: z.string().optional(),
  /** Of the zip. */
  sha256: z.string().optional(),
  bytes: z.number(),
  stops: z.number(),
  routes: z.number(),
  trips: z.number(),
  stopTimes: z.number(),
  firstDay: z.int(),
  lastDay: z.int(),
  /** The last arrival, in seconds of its service day. */
  latestTime: z.number().optional(),
  zone: z.string(),
  /** The first and last day that it answers for, where another edition has those before or after. */
  from: z.int().optional(),
  until: z.int().optional(),
});
/** A feed, with its latest import. */
const Entry = z.looseObject({
  name: z.string().regex(FEED_NAME),
  /** An absolute path, or a whole URL with any key in it. */
  origin: z.string(),
  /** Where its GTFS-Realtime messages come from. */
  realtime: z.array(LiveOrigin).optional(),
  encodingChosen: z.boolean().optional(),
  /** What the publisher's server calls this version. */
  validators: z
    .object({ resource: z.string(), etag: z.string().optional(), lastModified: z.string().optional() })
    .optional(),
  /** When the origin was last read, and when a daily refresh last set out to. By the real clock. */
  checkedAt: z.number().optional(),
  triedAt: z.number().optional(),
  /** Why the daily refresh has failed since, for the operator. */
  fault: z.string().optional(),
  ...Edition.shape,
  /** Earlier imports that answer for other days. */
  kept: z.array(Edition.loose()).optional(),
});
const List = z.looseObject({ version: z.literal(LIST_FORMAT), feeds: z.array(Entry) });
/** Its feeds go on being read as they were at their import: the detector might take them for another code page. */
const ListOfFormat1 = List.extend({ version: z.literal(1) }).transform(
  (list): List => ({
    ...list,
    version: LIST_FORMAT,
    feeds: list.feeds.map((entry) => ({ ...entry, encoding: MIXED_ENCODING })),
  }),
);

export type LiveOrigin = z.infer<typeof LiveOrigin>;
export type Edition = z.infer<typeof Edition>;
export type Entry = z.infer<typeof Entry>;
export type List = z.infer<typeof List>;

/** Without what is said of the whole feed. */
export const editionIn = (entry: Edition): Edition => Edition.parse(entry);

const listPath = (root: string): string => join(root, "feeds.json");

/** Undefined before the first feed is added. */
export function readListText(root: string): string | undefined {
  try {
    // Read for every question, and so small that handing it to another thread would take longer.
    return readFileSync(listPath(root), "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

export function parseList(root: string, text: string | undefined): List {
  if (text === undefined) return { version: LIST_FORMAT, feeds: [] };
  const json = jsonOf(text);
  if (typeof json?.version === "number" && json.version > LIST_FORMAT) {
    throw new WordedError(
      "INVALID_INPUT",
      `The list of feeds, ${listPath(root)}, was written by a newer Perron (format ${json.version}; this one reads ` +
        `${LIST_FORMAT}). Upgrade Perron, or use another data folder.`,
    );
  }
  const list = (json?.version === 1 ? ListOfFormat1 : List).safeParse(json);
  if (list.success) return list.data;
  throw new WordedError(
    "INVALID_INPUT",
    `The list of feeds, ${listPath(root)}, is damaged. Restore it from a backup, or move it away and add the feeds ` +
      "again: their zips are in the folders beside it.",
  );
}

export const readList = (root: string): List => parseList(root, readListText(root));

/** The list with this entry in its namesake's place, or else at the end. */
export function withEntry(list: List, entry: Entry): List {
  const place = list.feeds.findIndex(({ name }) => name === entry.name);
  return { ...list, feeds: place < 0 ? [...list.feeds, entry] : list.feeds.with(place, entry) };
}

/** Readers see the old list or the new one, also after a power cut. Call it only within `whileLocked`. */
export async function writeList(root: string, list: List): Promise<void> {
  const draft = `${listPath(root)}.new`;
  const secret = list.feeds.flatMap(({ origin, realtime = [] }) => [{ origin }, ...realtime]).some(mayHoldKey);
  await rm(draft, { force: true });
  await writeFile(draft, `${JSON.stringify(list, null, 2)}\n`, { mode: secret ? 0o600 : 0o666, flush: true });
  await renameWhenFree(draft, listPath(root));
}

const mayHoldKey = ({ origin, headers }: LiveOrigin): boolean => headers !== undefined || /[?@]/.test(origin);

/** Runs a change on the latest list, while no other process changes it. The signal ends the wait for its turn. */
export async function whileLocked<T>(
  root: string,
  change: (list: List) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const release = await lockList(root, signal);
  try {
    return await change(readList(root));
  } finally {
    await release();
  }
}

/** The library's own retries would also wait for a read-only disk. */
async function lockList(root: string, signal?: AbortSignal): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  await mkdir(root, { recursive: true });
  for (let attempt = 0; attempt < LOCK_WAIT.attempts; attempt++) {
    try {
      return await lockfile.lock(listPath(root), { realpath: false, stale: STALE_LOCK_MS });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // Windows refuses to make a folder whose namesake is still being deleted.
      const mayPass = code === "EPERM" && attempt < 10;
      if (code !== "ELOCKED" && !mayPass) throw error;
    }
    await sleep(LOCK_WAIT.pauseMs, undefined, { signal });
  }
  throw new WordedError("SERVICE_UNAVAILABLE", "Another command is changing the feeds. Try again when it is done.");
}

function jsonOf(text: string): { version?: unknown } | undefined {
  try {
    // Some editors save with a byte order mark, which trim removes.
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
