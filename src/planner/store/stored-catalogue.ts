import { rename } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { PerronError } from "../../model/errors.ts";
import { type Clock, type Instant, MINUTE } from "../../model/time.ts";
import { readFeedFile, writeFeedFile } from "../../timetable/build/feed-file.ts";
import type { Feed } from "../../timetable/feed.ts";
import type { Catalogue, Holdings, NamedFeed } from "../catalogue.ts";
import { type Entry, parseList, readListText } from "./feed-list.ts";
import { compiledIn, explained, folderOf, inWorkFolder, zipIn } from "./folders.ts";
import { liveChannel } from "./live-channel.ts";

/** A feed that would not open is tried again after this long: the disk may only have been busy. */
const RETRY_AFTER = MINUTE;

interface Snapshot {
  listText: string | undefined;
  takenAt: Instant;
  holdings: Holdings;
  byEdition: ReadonlyMap<string, NamedFeed>;
}

/** Reads the list for every question. It is tiny, and unlike a watcher this works on any file system. */
export function storedCatalogue(root: string, userAgent: string, clock: Clock): Catalogue {
  let last: Snapshot | undefined;
  let loading: Promise<void> | undefined;

  const isFresh = ({ listText, holdings, takenAt }: Snapshot, text: string | undefined) =>
    listText === text && (holdings.problems.length === 0 || clock() - takenAt < RETRY_AFTER);

  async function load(listText: string | undefined): Promise<void> {
    const byEdition = new Map<string, NamedFeed>();
    const problems: string[] = [];
    for (const entry of parseList(root, listText).feeds) {
      const { name, edition } = entry;
      const realtime = entry.realtime?.map((live) => liveChannel(live, userAgent));
      try {
        byEdition.set(
          edition,
          last?.byEdition.get(edition) ?? { name, feed: credited(await openFeed(root, entry), entry), realtime },
        );
      } catch (error) {
        if (!(explained(error) instanceof PerronError)) throw error;
        problems.push(`The stored feed "${name}" could not be read. Mend it with: perron feeds update ${name}`);
      }
    }
    // A check that found nothing new rewrites the list too, and must not make the planner build everything again.
    const unchanged = isDeepStrictEqual(
      [[...byEdition.keys()], problems],
      [[...(last?.byEdition.keys() ?? [])], last?.holdings.problems],
    );
    const holdings = last && unchanged ? last.holdings : { feeds: [...byEdition.values()], problems };
    last = { listText, takenAt: clock(), holdings, byEdition };
  }

  return {
    async current() {
      try {
        // The list is read again after loading, as a feed may have been replaced, and its files deleted, meanwhile.
        for (;;) {
          const listText = readListText(root);
          if (last && isFresh(last, listText)) return last.holdings;
          loading ??= load(listText).finally(() => {
            loading = undefined;
          });
          await loading;
        }
      } catch (error) {
        throw explained(error);
      }
    },
  };
}

/** Puts the credit that the licence asks for before those whom the feed itself names. */
function credited(feed: Feed, { terms }: Entry): Feed {
  if (!terms) return feed;
  const own = feed.about.attribution;
  const attribution = `${terms.credit}, ${terms.licence}${terms.credit.includes(own) ? "" : `; ${own}`}`;
  return { ...feed, about: { ...feed.about, attribution } };
}

async function openFeed(root: string, entry: Entry): Promise<Feed> {
  const folder = folderOf(root, entry);
  const cached = await readFeedFile(compiledIn(folder));
  if ("feed" in cached) return cached.feed;

  const { importFeed } = await import("../../formats/gtfs/import-feed.ts");
  const { feed } = await importFeed(zipIn(folder));
  // A data folder that is full or read-only still serves, at the price of an import at each start.
  return recache(root, folder, feed).catch(() => feed);
}

/** Gives the feed as read back, in shared memory. */
function recache(root: string, folder: string, feed: Feed): Promise<Feed> {
  return inWorkFolder(root, async (work) => {
    await writeFeedFile(compiledIn(work), feed);
    const written = await readFeedFile(compiledIn(work));
    await rename(compiledIn(work), compiledIn(folder));
    return "feed" in written ? written.feed : feed;
  });
}
