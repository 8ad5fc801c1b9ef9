import { readFile, rm, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "../../ports/log.ts";
import type { Feed } from "../../timetable/feed.ts";
import type { Compile } from "./compile-thread.ts";
import { readFeedFile } from "./feed-file.ts";
import { type Edition, STALE_LOCK_MS } from "./feed-list.ts";
import { compiledIn, folderOf, inWorkFolder, progressIn, zipIn } from "./folders.ts";
import { renameWhenFree } from "./rename.ts";

/** How often a process that waits for another looks how far it is. */
const LOOK_EVERY_MS = 250;

export type NamedEdition = Edition & { name: string };

export interface Compiling {
  /** Default: in a thread. */
  compile?: Compile;
  log?: Log;
  onProgress(fraction: number): void;
  signal: AbortSignal;
}

/**
 * Makes a feed's compiled file from its zip, and gives the feed. Of the processes that share the folder, the one with
 * the lock does the work. The others follow its progress, and one takes over if its lock goes stale.
 */
export async function compileAnew(root: string, entry: NamedEdition, compiling: Compiling): Promise<Feed> {
  const { onProgress, signal } = compiling;
  const folder = folderOf(root, entry);
  for (;;) {
    signal.throwIfAborted();
    const turn = await takeTurn(folder, signal);
    if (!turn) {
      const fraction = Number(await readFile(progressIn(folder), "utf8").catch(() => 0));
      // The file is empty for a moment whenever it is written.
      if (fraction > 0 && fraction <= 1) onProgress(fraction);
      await sleep(LOOK_EVERY_MS, undefined, { signal });
      continue;
    }
    try {
      const stored = await readFeedFile(compiledIn(folder));
      return "feed" in stored ? stored.feed : await compileAndStore(root, entry, { ...compiling, signal: turn.signal });
    } catch (error) {
      if (!turn.signal.aborted) throw error;
    } finally {
      await turn.end();
    }
  }
}

/** Undefined while another process has it. Its signal also aborts if the lock is lost, as after a long suspension. */
async function takeTurn(folder: string, wanted: AbortSignal) {
  const { default: lockfile } = await import("proper-lockfile");
  const lost = new AbortController();
  const signal = AbortSignal.any([wanted, lost.signal]);
  try {
    const options = { realpath: false, stale: STALE_LOCK_MS, update: 1000, onCompromised: () => lost.abort() };
    const release = await lockfile.lock(compiledIn(folder), options);
    return { signal, end: () => release().catch(() => {}) };
  } catch (error) {
    // Where no lock can be written, no result can be shared either, so each process is on its own.
    return (error as NodeJS.ErrnoException).code === "ELOCKED" ? undefined : { signal, end: async () => {} };
  }
}

async function compileAndStore(root: string, entry: NamedEdition, compiling: Compiling): Promise<Feed> {
  const { log, onProgress, signal } = compiling;
  const compile = compiling.compile ?? (await import("./compile-thread.ts")).compileInThread;
  const folder = folderOf(root, entry);
  let told = Promise.resolve();
  function tell(fraction: number): void {
    onProgress(fraction);
    told = told.then(() => writeFile(progressIn(folder), String(fraction))).catch(() => {});
  }

  log?.info({ feed: entry.name }, "compiling a feed anew");
  tell(0);
  try {
    const { feed, file } = await compile({ zip: zipIn(folder), encoding: entry.encoding }, tell, signal);
    await inWorkFolder(root, async (work) => {
      await writeFile(compiledIn(work), file);
      await renameWhenFree(compiledIn(work), compiledIn(folder));
    }).catch(({ code }: NodeJS.ErrnoException) => {
      // A data folder that is full or read-only still serves.
      log?.warn({ feed: entry.name, code }, "could not store a compiled feed, so the next start compiles it again");
    });
    log?.info({ feed: entry.name }, "compiled a feed anew");
    return feed;
  } finally {
    await told.then(() => rm(progressIn(folder), { force: true })).catch(() => {});
  }
}
