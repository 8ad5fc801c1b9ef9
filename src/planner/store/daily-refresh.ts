import { setTimeout as sleep } from "node:timers/promises";
import { DAY, MINUTE } from "../../model/time.ts";
import type { Log } from "../../ports/log.ts";
import { type Entry, readList, whileLocked, withEntry, writeList } from "./feed-list.ts";
import { explained, sweep } from "./folders.ts";

const LOOK_EVERY = 15 * MINUTE;

export interface Refreshing {
  /** Updates one feed away from the serving thread. Once the signal is aborted, it settles when that work has ended. */
  update(name: string, signal: AbortSignal): Promise<void>;
  log: Log;
  signal: AbortSignal;
}

/**
 * Updates each feed a day after it was last checked or tried, until the signal is aborted. The times are in the list,
 * so restarts and other instances go by the same day.
 */
export async function refreshDaily(root: string, refreshing: Refreshing): Promise<void> {
  const { log, signal } = refreshing;
  while (!signal.aborted) {
    try {
      for (const { name } of readList(root).feeds.filter(isDue)) {
        if (!signal.aborted) await refresh(root, name, refreshing);
      }
    } catch (error) {
      log.warn({ reason: reasonFor(explained(error)) }, "could not refresh the feeds");
    }
    await sleep(LOOK_EVERY, undefined, { signal, ref: false }).catch(() => {});
  }
}

async function refresh(root: string, name: string, { update, log, signal }: Refreshing): Promise<void> {
  const before = await claim(root, name);
  if (!before) return;
  try {
    await update(name, signal);
    const changed = !readList(root).feeds.some(({ edition }) => edition === before.edition);
    log.info({ feed: name, changed }, "refreshed a feed");
  } catch (error) {
    if (signal.aborted) await giveBack(root, before);
    else log.warn({ feed: name, reason: reasonFor(error) }, "could not refresh a feed, which stays as it was");
  }
}

/** Takes the feed's turn for today, unless another instance just has. Gives the entry as it was. */
const claim = (root: string, name: string): Promise<Entry | undefined> =>
  whileLocked(root, async (list) => {
    const entry = list.feeds.find((other) => other.name === name && isDue(other));
    if (entry) await writeList(root, withEntry(list, { ...entry, triedAt: Date.now() }));
    return entry;
  });

/** A refresh that we cut short is left to the next server to start. */
const giveBack = (root: string, { edition, triedAt }: Entry): Promise<void> =>
  whileLocked(root, async (list) => {
    const entry = list.feeds.find((other) => other.edition === edition);
    if (entry) await writeList(root, withEntry(list, { ...entry, triedAt }));
    await sweep(root, list.feeds);
  });

/** A time far ahead was written by a wrong clock, and must not hold a feed back until then. */
const isDue = ({ checkedAt = 0, triedAt = 0 }: Entry): boolean =>
  [checkedAt, triedAt].every((time) => Math.abs(Date.now() - time) >= DAY);

/** Messages show a URL's path, where some publishers put the key. */
const reasonFor = (error: unknown): string => (error as Error).message.replace(/https?:\/\/\S*[^\s.:]/g, "its URL");
