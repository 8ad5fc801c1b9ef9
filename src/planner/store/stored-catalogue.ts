import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { PerronError } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import { type Clock, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { hiddenFault, WordedError } from "../../model/worded-error.ts";
import type { ImportProgress } from "../../ports/feed-admin.ts";
import { limitedTo } from "../../timetable/days.ts";
import { amended, type Feed } from "../../timetable/feed.ts";
import type { Catalogue, Holdings, NamedFeed, Preparation } from "../catalogue.ts";
import { notReady } from "../preparing.ts";
import { type Compiling, compileAnew, type NamedEdition } from "./compile-anew.ts";
import { overdueRefresh } from "./daily-refresh.ts";
import { editionsOf, endOf, inUse, startOf } from "./editions.ts";
import { isOfThisFormat, openFeedFile, readFeedFile } from "./feed-file.ts";
import { type Edition, type Entry, parseList, readListText } from "./feed-list.ts";
import { compiledIn, explained, folderOf } from "./folders.ts";
import { liveChannel } from "./live-channel.ts";

/** A feed that would not open is tried again after this long: the disk may only have been busy. */
const RETRY_AFTER = MINUTE;
/** Or after so many times what the attempt took, so that a large feed that fails does not keep a core busy. */
const RETRY_FACTOR = 10;
/** A feed of up to this size is compiled in about a second, so a question would rather wait than be told to ask again. */
const BRIEF = { stopTimes: 200_000, patience: 3 * SECOND };
const SHOW_EVERY_MS = 100;

export interface StoredCatalogue extends Catalogue {
  /** For a server: compiles the feeds of another format anew, and loads no others. Aborting ends all compiling. */
  prepare(signal: AbortSignal): Promise<void>;
  /** For a command: waits until each feed is read and checked, or has failed. */
  ready(onProgress?: ImportProgress): Promise<void>;
}

export interface CatalogueParts extends Pick<Compiling, "compile" | "log"> {
  userAgent: string;
  clock: Clock;
  /** Ends the downloads of live data, which outlast the questions that began them. */
  closing?: AbortSignal;
}

interface Job {
  preparation: Preparation;
  /** Never rejects. */
  done: Promise<void>;
  /** Present while questions should wait for it. */
  awaited?: Promise<void>;
  cancel(): void;
}

/** An edition as the list has it. */
interface Listed extends NamedEdition, Pick<Entry, "realtime"> {
  /** Of what an update can change about an edition that it keeps. */
  signature: string;
}

/** How an edition stands. It has one of the three. */
interface EditionState {
  feed?: Feed;
  job?: Job;
  failure?: { problem: Notice; retryAt: Instant };
}

/** Reads the list for every question. It is tiny, and unlike a watcher this works on any file system. */
export function storedCatalogue(
  root: string,
  { userAgent, clock, compile, log, closing }: CatalogueParts,
): StoredCatalogue {
  const states = new Map<string, EditionState>();
  const stopping = new AbortController();
  const served = new WeakMap<Feed, { signature: string; named: NamedFeed }>();
  let listed: { text: string | undefined; feeds: Entry[]; editions: Listed[][] } | undefined;
  let holdings: (Holdings & { preparing: Preparation[] }) | undefined;
  let opening: Promise<void> | undefined;
  /**
   * A server reads the parts of a feed as questions need them, and mends one that then proves damaged. A command would
   * end before that is done, and Windows lets no update delete a file that is open.
   */
  let readsWhole = process.platform === "win32";
  /** One feed is compiled at a time, as each may take gigabytes. */
  let queue = Promise.resolve();

  /** The editions in use. */
  function entries(): Listed[] {
    const text = readListText(root);
    if (!listed || listed.text !== text) {
      const { feeds } = parseList(root, text);
      listed = { text, feeds, editions: feeds.map(listedEditions) };
    }
    const all = listed.editions.flatMap((editions) => inUse(editions, clock()));
    for (const [edition, { job }] of states) {
      if (all.some((entry) => entry.edition === edition)) continue;
      job?.cancel();
      states.delete(edition);
    }
    return all;
  }

  function isDue({ edition }: Edition): boolean {
    const state = states.get(edition);
    return !state || (state.failure !== undefined && clock() >= state.failure.retryAt);
  }

  /** Removed or replaced, so that the loss of its files is no failure. */
  function isGone({ edition }: Edition): boolean {
    try {
      return !entries().some((entry) => entry.edition === edition);
    } catch {
      return false;
    }
  }

  function namedFeed(entry: Listed, whole: Feed): NamedFeed {
    const { name, signature } = entry;
    const before = served.get(whole);
    if (before?.signature === signature) return before.named;
    const feed = limitedTo(whole, entry.from ?? whole.about.firstDay, entry.until ?? whole.about.lastDay);
    const named = {
      name,
      feed: credited(feed, entry),
      realtime: entry.realtime?.map((live) => liveChannel(live, userAgent, closing)),
      overdue() {
        const latest = listed?.feeds.find((other) => other.name === name);
        return latest && overdueRefresh(latest);
      },
    };
    served.set(whole, { signature, named });
    return named;
  }

  function failed(entry: Listed, error: unknown, spent: number): EditionState {
    const { name } = entry;
    const reason = reasonFor(error);
    log?.error(
      { feed: name, reason, ...(!(error instanceof PerronError) && { err: error }) },
      "could not compile a feed anew",
    );
    const problem = { code: "feed_unreadable", feed: name, reason } as const;
    return { failure: { problem, retryAt: clock() + Math.max(RETRY_AFTER, RETRY_FACTOR * spent) } };
  }

  function startJob(entry: Listed): Preparation {
    const preparation = { name: entry.name, fraction: 0 };
    const cancelled = new AbortController();
    const signal = AbortSignal.any([stopping.signal, cancelled.signal]);
    const onProgress = (fraction: number) => {
      preparation.fraction = fraction;
    };
    queue = queue.then(async () => {
      const began = clock();
      const state = await compileAnew(root, entry, { compile, log, onProgress, signal }).then(
        (feed): EditionState => ({ feed }),
        (error) => (signal.aborted || isGone(entry) ? undefined : failed(entry, error, clock() - began)),
      );
      if (state && !signal.aborted) states.set(entry.edition, state);
    });
    const job: Job = { preparation, done: queue, cancel: () => cancelled.abort() };
    if (entry.stopTimes <= BRIEF.stopTimes) {
      job.awaited = Promise.race([job.done, sleep(BRIEF.patience, undefined, { ref: false })]).then(() => {
        job.awaited = undefined;
      });
    }
    states.set(entry.edition, { job });
    return preparation;
  }

  async function openStored(entry: Listed, path: string) {
    // One that has failed may have a sound header, and would fail a question again at each retry.
    if (readsWhole || states.get(entry.edition)?.failure) return readFeedFile(path);
    const opened = openFeedFile(path, () => {
      if ("feed" in opened && states.get(entry.edition)?.feed === opened.feed) {
        const preparation = startJob(entry);
        // A call under way keeps these holdings and may go on after the error, so it too must doubt what it misses.
        holdings?.preparing.push(preparation);
      }
      return notReady([{ name: entry.name, fraction: 0 }]);
    });
    return opened;
  }

  /** Small feeds first, so that they wait for no large one. With `load`, those that need no compiling are opened too. */
  async function open(due: Listed[], load: boolean): Promise<void> {
    for (const entry of due.toSorted((a, b) => a.stopTimes - b.stopTimes)) {
      const path = compiledIn(folderOf(root, entry));
      const fits = await isOfThisFormat(path);
      if (fits && !load) continue;
      // What keeps the file from being read will come up again in the job, which reports it.
      const stored = fits ? await openStored(entry, path).catch(() => undefined) : undefined;
      if (!isDue(entry) || isGone(entry)) continue;
      if (stored && "feed" in stored) states.set(entry.edition, { feed: stored.feed });
      else startJob(entry);
    }
  }

  const jobs = (): Job[] => [...states.values()].flatMap(({ job }) => job ?? []);

  /** The list is read again after each wait, as a feed may have been replaced, and its files deleted, meanwhile. */
  async function openAll(awaited: (job: Job) => Promise<void> | undefined): Promise<Listed[]> {
    for (;;) {
      const all = entries();
      const due = all.filter(isDue);
      if (due.length > 0) {
        opening ??= open(due, true).finally(() => {
          opening = undefined;
        });
      }
      const waits = due.length > 0 ? [opening] : jobs().flatMap((job) => awaited(job) ?? []);
      if (waits.length === 0) return all;
      await Promise.all(waits);
    }
  }

  function holdingsOf(all: Listed[]): Holdings {
    const each = all.flatMap(({ edition }) => states.get(edition) ?? []);
    const next = {
      feeds: all.flatMap((entry) => {
        const feed = states.get(entry.edition)?.feed;
        return feed ? namedFeed(entry, feed) : [];
      }),
      problems: each.flatMap(({ failure }) => failure?.problem ?? []),
      preparing: each.flatMap(({ job }) => job?.preparation ?? []),
    };
    // A check that found nothing new rewrites the list too, and must not make the planner build everything again.
    if (!holdings || !isSame(holdings, next)) holdings = next;
    return holdings;
  }

  return {
    current: () => openAll((job) => job.awaited).then(holdingsOf, (error) => Promise.reject(forCallers(error))),

    async prepare(signal) {
      if (signal.aborted) return stopping.abort();
      signal.addEventListener("abort", () => stopping.abort());
      try {
        await open(entries().filter(isDue), false);
      } catch (error) {
        // Each question will be told so too.
        log?.warn({ err: explained(error) }, "could not read the list of feeds");
      }
      await queue;
    },

    async ready(onProgress) {
      readsWhole = true;
      await openAll(({ preparation, done }) => {
        if (stopping.signal.aborted) return undefined;
        if (preparation === jobs()[0]?.preparation)
          onProgress?.({ step: "prepare", feed: preparation.name, fraction: preparation.fraction });
        return Promise.race([done, sleep(SHOW_EVERY_MS)]);
      }).catch((error) => Promise.reject(explained(error)));
    },
  };
}

const listedEditions = (entry: Entry): Listed[] =>
  editionsOf(entry).map((edition) => {
    const { name, realtime } = entry;
    return { ...edition, name, realtime, signature: JSON.stringify([startOf(edition), endOf(edition), realtime]) };
  });

/** What is wrong with the list names its path, so that is left to the cause, which `doctor` shows. */
function forCallers(error: unknown): unknown {
  const cause = explained(error);
  if (!(cause instanceof WordedError)) return cause;
  const forOperator = "The list of feeds cannot be read. Find the cause with: perron doctor";
  return hiddenFault("The server cannot read its timetables.", forOperator, { cause });
}

const isSame = (a: Holdings, b: Holdings): boolean =>
  isDeepStrictEqual(a.problems, b.problems) &&
  (["feeds", "preparing"] as const).every(
    (part) => a[part].length === b[part].length && a[part].every((item, at) => item === b[part][at]),
  );

/** One sentence, for any caller and so without the server's paths. */
function reasonFor(error: unknown): string {
  if (error instanceof WordedError) return error.fact;
  const { code, name } = error as NodeJS.ErrnoException;
  return code === "ERR_WORKER_OUT_OF_MEMORY"
    ? "There is too little memory."
    : `Compiling it broke off (${code ?? name}).`;
}

/** Puts the credit that the licence asks for before those whom the feed itself names. */
function credited(feed: Feed, { terms }: Edition): Feed {
  if (!terms) return feed;
  const own = feed.about.attribution;
  const attribution = `${terms.credit}, ${terms.licence}${terms.credit.includes(own) ? "" : `; ${own}`}`;
  return amended(feed, { about: { ...feed.about, attribution } });
}
