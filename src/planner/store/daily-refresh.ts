import { setTimeout as sleep } from "node:timers/promises";
import { type Clock, DAY, type Instant, MINUTE } from "../../model/time.ts";
import type { OverdueRefresh } from "../../ports/feed-admin.ts";
import type { Log } from "../../ports/log.ts";
import { isSpent, withoutPast } from "./editions.ts";
import { type Entry, type List, readList, whileLocked, withEntry, writeList } from "./feed-list.ts";
import { explained } from "./folders.ts";
import { commit } from "./install.ts";
import { isUrl } from "./origin.ts";

const LOOK_EVERY = 15 * MINUTE;
/** A publisher may be down over a weekend without that being news. */
const OVERDUE_DAYS = 7;

export interface Refreshing {
  /** Updates one feed away from the serving thread. Once the signal is aborted, it settles when that work has ended. */
  update(name: string, signal: AbortSignal): Promise<void>;
  /** Also those that were added from a file or a folder. */
  filesToo?: boolean;
  log: Log;
  signal: AbortSignal;
}

/**
 * Updates each feed a day after it was last checked or tried, until the signal is aborted. The times are in the list,
 * so restarts and other instances go by the same day. Deletes the editions that are over.
 */
export async function refreshDaily(root: string, clock: Clock, refreshing: Refreshing): Promise<void> {
  const { filesToo, log, signal } = refreshing;
  while (!signal.aborted) {
    try {
      for (const { name, origin } of readList(root).feeds.filter(isDue)) {
        if (!signal.aborted && (filesToo || isUrl(origin))) await refresh(root, name, refreshing);
      }
      await deletePast(root, clock(), signal);
    } catch (error) {
      if (signal.aborted) return;
      log.warn({ reason: reasonFor(explained(error)) }, "could not refresh the feeds");
    }
    await sleep(LOOK_EVERY, undefined, { signal, ref: false }).catch(() => {});
  }
}

async function refresh(root: string, name: string, { update, log, signal }: Refreshing): Promise<void> {
  const before = await claim(root, name, signal);
  if (!before) return;
  try {
    await update(name, signal);
    const changed = !readList(root).feeds.some(({ edition }) => edition === before.edition);
    log.info({ feed: name, changed }, "refreshed a feed");
  } catch (error) {
    // A refresh that we cut short is left to the next server to start.
    if (signal.aborted) return amend(root, before, { triedAt: before.triedAt });
    const reason = reasonFor(error);
    await amend(root, before, { fault: reason }).finally(() =>
      log.warn({ feed: name, reason }, "could not refresh a feed, which stays as it was"),
    );
  }
}

/** Takes the feed's turn for today, unless another instance just has. Gives the entry as it was. */
function claim(root: string, name: string, signal: AbortSignal): Promise<Entry | undefined> {
  async function mark(list: List) {
    const entry = list.feeds.find((other) => other.name === name && isDue(other));
    if (entry) await writeList(root, withEntry(list, { ...entry, triedAt: Date.now() }));
    return entry;
  }
  return whileLocked(root, mark, signal);
}

/** Unless the feed was replaced meanwhile. */
const amend = (root: string, { edition }: Entry, change: Partial<Entry>): Promise<void> =>
  whileLocked(root, async (list) => {
    const entry = list.feeds.find((other) => other.edition === edition);
    await commit(root, entry ? withEntry(list, { ...entry, ...change }) : list);
  });

async function deletePast(root: string, now: Instant, signal: AbortSignal): Promise<void> {
  if (!readList(root).feeds.some(({ kept }) => kept?.some((edition) => isSpent(edition, now)))) return;
  const prune = (list: List) => commit(root, { ...list, feeds: list.feeds.map((entry) => withoutPast(entry, now)) });
  await whileLocked(root, prune, signal);
}

/** Only a feed from a URL is expected to refresh. */
export function overdueRefresh({ origin, checkedAt = Date.now(), fault }: Entry): OverdueRefresh | undefined {
  const days = Math.floor((Date.now() - checkedAt) / DAY);
  return isUrl(origin) && days >= OVERDUE_DAYS ? { days, fault } : undefined;
}

/** A time far ahead was written by a wrong clock, and must not hold a feed back until then. */
const isDue = ({ checkedAt = 0, triedAt = 0 }: Entry): boolean =>
  [checkedAt, triedAt].every((time) => Math.abs(Date.now() - time) >= DAY);

/** Messages show a URL's path, where some publishers put the key. */
const reasonFor = (error: unknown): string => (error as Error).message.replace(/https?:\/\/\S*[^\s.:]/g, "its URL");
