import { quoted } from "../../lib/text.ts";
import { type Clock, localDay } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { EditionSummary, FeedAdmin, FeedSummary, ImportOutcome, KnownFeed } from "../../ports/feed-admin.ts";
import { overdueRefresh } from "./daily-refresh.ts";
import { editionsOf, endOf, inUse, startOf } from "./editions.ts";
import { type Entry, type List, readList, whileLocked, writeList } from "./feed-list.ts";
import { checkedName, nameAfter } from "./feed-name.ts";
import { explained, sweep } from "./folders.ts";
import { type Installation, type Installed, install, isIntact } from "./install.ts";
import { knownNamed, searchKnown } from "./known-search.ts";
import { liveOrigins, liveSummary } from "./live-channel.ts";
import { fileNameOf, printableOrigin, resolveOrigin } from "./origin.ts";

export function feedAdmin(root: string, userAgent: string, clock: Clock, known: readonly KnownFeed[]): FeedAdmin {
  const outcomeOf = ({ entry, ...rest }: Installed): ImportOutcome => ({ feed: summaryOf(entry, clock), ...rest });

  return {
    add: explaining(async (typed, { name: chosen, encoding, force, onKnown, onProgress, ...live } = {}) => {
      const named = knownNamed(known, typed);
      const origin = resolveOrigin(named?.url ?? typed);
      const name = chosen === undefined ? (named?.name ?? nameAfter(fileNameOf(origin))) : checkedName(chosen);
      function particulars(list: List) {
        const replaced = list.feeds.find((entry) => entry.name === name);
        const kept = replaced?.origin === origin ? replaced : undefined;
        if (replaced && !kept && chosen === undefined) throw namesake(replaced);
        // A known feed brings its own live data, but not over what the operator chose for that same feed.
        const before = named ? (kept?.realtime ?? named.realtime?.map((url) => ({ origin: url }))) : replaced?.realtime;
        const realtime = liveOrigins(live, before ?? []);
        const terms = known.find(({ url }) => url === origin)?.terms ?? kept?.terms;
        return { realtime: realtime.length > 0 ? realtime : undefined, terms: terms && { ...terms } };
      }
      const reading = await readingFor(
        encoding,
        readList(root).feeds.find((entry) => entry.name === name),
      );
      if (named) onKnown?.(named);
      return outcomeOf(
        await install(root, { name, origin, particulars, reading, force, clock, userAgent, onProgress }),
      );
    }),

    search: (words) => searchKnown(known, words),

    list: explaining(async () => readList(root).feeds.map((entry) => summaryOf(entry, clock))),

    update: explaining(async (name, { force, onProgress } = {}) => {
      const entry = entryNamed(readList(root), name);
      function particulars(list: List) {
        const listed = entryNamed(list, name);
        const { origin, realtime, terms } = listed;
        if (origin === entry.origin && chosenEncoding(listed) === chosenEncoding(entry)) return { realtime, terms };
        throw new WordedError(
          "INVALID_INPUT",
          `The feed "${name}" was replaced meanwhile. Update it again if need be.`,
        );
      }
      const held = !force && (await isIntact(root, entry)) ? entry : undefined;
      const { origin, encoding, encodingChosen } = entry;
      const reading = { encoding, encodingChosen };
      return outcomeOf(
        await install(root, { name, origin, particulars, reading, held, force, clock, userAgent, onProgress }),
      );
    }),

    remove: explaining((name) =>
      whileLocked(root, async (list) => {
        const entry = entryNamed(list, name);
        const feeds = list.feeds.filter((other) => other !== entry);
        await writeList(root, { ...list, feeds });
        await sweep(root, feeds, name);
      }),
    ),
  };
}

const chosenEncoding = (entry?: Entry): string | undefined => (entry?.encodingChosen ? entry.encoding : undefined);

/** A feed that is replaced keeps a code page that was chosen. One that was only found is looked for anew. */
async function readingFor(typed: string | undefined, replaced?: Entry): Promise<Installation["reading"]> {
  const wanted = typed ?? chosenEncoding(replaced);
  if (wanted === undefined || wanted.toLowerCase() === "auto") return {};
  const { checkedEncoding } = await import("../../formats/gtfs/decoding.ts");
  return { encoding: checkedEncoding(wanted), encodingChosen: true };
}

/** Half the world's feeds are called gtfs.zip or google_transit.zip. */
const namesake = ({ name, origin }: Entry) =>
  new WordedError(
    "INVALID_INPUT",
    `There is already a feed "${name}", which came from elsewhere (${printableOrigin(origin)}). ` +
      `Give this one another name with --name, or replace that one with --name ${name}.`,
  );

function entryNamed({ feeds }: List, name: string): Entry {
  const entry = feeds.find((candidate) => candidate.name === name);
  if (entry) return entry;
  const advice = feeds.length
    ? `Use one of: ${feeds.map((other) => other.name).join(", ")}.`
    : "Add one with: perron feeds add FILE_OR_URL";
  throw new WordedError("NOT_FOUND", `There is no feed ${quoted(name)}. ${advice}`);
}

function summaryOf(entry: Entry, clock: Clock): FeedSummary {
  const { name, terms, bytes, stops, routes, trips, stopTimes } = entry;
  const today = localDay(clock(), entry.zone);
  const editions = inUse(editionsOf(entry), clock()).map((edition): EditionSummary => {
    const [firstDay, lastDay] = [startOf(edition), endOf(edition)];
    const validity = today > lastDay ? "expired" : today < firstDay ? "not_begun" : "current";
    return { firstDay, lastDay, validity, trips: edition.trips };
  });
  const { firstDay, lastDay, validity } = editions[0]!;
  editions.sort((a, b) => a.firstDay - b.firstDay);
  const origin = printableOrigin(entry.origin);
  const realtime = (entry.realtime ?? []).map(liveSummary);
  const facts = { bytes, stops, routes, trips, stopTimes, firstDay, lastDay };
  return {
    name,
    origin,
    realtime,
    terms,
    encoding: chosenEncoding(entry),
    ...facts,
    validity,
    editions,
    overdue: overdueRefresh(entry),
  };
}

function explaining<Args extends unknown[], Result>(operation: (...args: Args) => Promise<Result>) {
  return (...args: Args): Promise<Result> => operation(...args).catch((error) => Promise.reject(explained(error)));
}
