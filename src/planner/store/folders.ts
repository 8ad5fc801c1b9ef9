import { createHash, randomBytes } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { DAY, type Instant, serviceDayStart } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { editionsOf, endOf } from "./editions.ts";
import { type Entry, readList } from "./feed-list.ts";

/*
 *   feeds.json              the list; a feed exists once it is in here
 *   NAME-EDITION/gtfs.zip   the original
 *   NAME-EDITION/compiled   a cache of it
 *   NAME-EDITION/compiled.lock, compiled.progress   while a process makes that anew
 *   .work-HOST-PID-RANDOM/  an import under way, which becomes NAME-EDITION when it is whole
 */

const EDITION_FOLDER = /^(?<name>.+)-[0-9a-f]{12}$/;
const WORK_FOLDER = /^\.work-(?<host>[0-9a-f]{8})-(?<pid>\d+)-[0-9a-f]{12}$/;

export interface FeedLife {
  name: string;
  /** Since it was added, updated or found unchanged. Absent if its zip is gone. */
  ageMs?: number;
  /** The end of its last day of service. */
  ends: Instant;
}

export const newEdition = (): string => randomBytes(6).toString("hex");
export const folderOf = (root: string, { name, edition }: Pick<Entry, "name" | "edition">): string =>
  join(root, `${name}-${edition}`);
export const zipIn = (folder: string): string => join(folder, "gtfs.zip");
export const compiledIn = (folder: string): string => join(folder, "compiled");
export const progressIn = (folder: string): string => join(folder, "compiled.progress");

/** Lends a scratch folder on the same disk as the feeds, so that what is made there can be renamed into place. */
export async function inWorkFolder<T>(root: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = join(root, `.work-${thisHost()}-${process.pid}-${newEdition()}`);
  await mkdir(folder, { recursive: true });
  try {
    return await work(folder);
  } finally {
    await discard(folder);
  }
}

/**
 * Deletes abandoned work, and superseded editions of the listed feeds and of the one just `removed`. Folders of other
 * names stay: after the loss of the list they hold the only copy of a zip. Call it only while the list is locked.
 */
export async function sweep(root: string, listed: readonly Entry[], removed?: string): Promise<void> {
  const inUse = new Set(
    listed.flatMap((entry) => editionsOf(entry).map(({ edition }) => folderOf(root, { name: entry.name, edition }))),
  );
  const names = new Set([...listed.map((entry) => entry.name), removed]);
  for (const child of await readdir(root)) {
    const path = join(root, child);
    const name = EDITION_FOLDER.exec(child)?.groups?.name;
    const superseded = name !== undefined && names.has(name) && !inUse.has(path);
    if (superseded || (await isAbandoned(path, child))) await discard(path);
  }
}

/** Puts the file system's refusals (no room, no permission) into words. Any other error is returned as it is. */
export function explained(error: unknown): unknown {
  const { code, errno, path } = error as NodeJS.ErrnoException;
  const reason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (!reason) return error;
  if (code === "EROFS") {
    const fact = `The data folder is read-only, so ${path ?? "the feeds"} cannot be written.`;
    return new WordedError("SERVICE_UNAVAILABLE", [fact, "Change the feeds where it is writable."], { cause: error });
  }
  return new WordedError(
    "INVALID_INPUT",
    `Could not use ${path ?? "the data folder"}: ${reason}. Check the path, its permissions and the free space.`,
    { cause: error },
  );
}

async function isAbandoned(path: string, child: string): Promise<boolean> {
  const owner = WORK_FOLDER.exec(child)?.groups;
  if (!owner) return false;
  if (owner.host === thisHost() && !isRunning(Number(owner.pid))) return true;
  // On a shared disk the owner may be on another machine, where only age can tell.
  const status = await stat(path).catch(() => undefined);
  return status !== undefined && Date.now() - status.mtimeMs > DAY;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

const thisHost = (): string => createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

/** What cannot be deleted now (Windows refuses while a server reads it) is left to a later sweep. */
const discard = (path: string): Promise<void> => rm(path, { recursive: true, force: true }).catch(() => {});

/** From the list alone, so no timetable is loaded. */
export const feedLives = (root: string): Promise<FeedLife[]> =>
  Promise.all(
    readList(root).feeds.map(async (entry) => {
      const zip = await stat(zipIn(folderOf(root, entry))).catch(() => undefined);
      const ends = serviceDayStart(Math.max(...editionsOf(entry).map(endOf)) + 1, entry.zone);
      return { name: entry.name, ageMs: zip && Date.now() - (entry.checkedAt ?? zip.mtimeMs), ends };
    }),
  );
