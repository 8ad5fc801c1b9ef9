import type { Notice } from "../model/notice.ts";
import type { OverdueRefresh } from "../ports/feed-admin.ts";
import type { Feed } from "../timetable/feed.ts";

/** One edition of a feed. The editions of a feed share its name and its live data, and no service day. */
export interface NamedFeed {
  /** What its stops' ids start with. */
  name: string;
  feed: Feed;
  realtime?: readonly LiveChannel[];
  /** It moves on while the holdings stay the same. */
  overdue?(): OverdueRefresh | undefined;
}

/** Somewhere to read a feed's GTFS-Realtime messages: a URL, a file, or the demo's script. */
export interface LiveChannel {
  /** The current message. If it is unreachable or too large: a WordedError with a short reason that holds no key. */
  read(signal: AbortSignal): Promise<Uint8Array>;
}

/** A feed that is listed, and is being compiled anew. */
export interface Preparation {
  readonly name: string;
  /** From 0 to 1. It moves on while the holdings stay the same. */
  readonly fraction: number;
}

export interface Holdings {
  /** Of a feed's editions, the one in force comes first. */
  feeds: readonly NamedFeed[];
  /** A sentence for each feed that is listed but could not be opened. */
  problems: readonly Notice[];
  preparing: readonly Preparation[];
}

/** Each feed's editions, the one in force first. */
export const byName = (feeds: readonly NamedFeed[]): [NamedFeed, ...NamedFeed[]][] =>
  feeds
    .filter((named) => feeds.find(({ name }) => name === named.name) === named)
    .map((first) => [first, ...feeds.filter((other) => other !== first && other.name === first.name)]);

/** Where the embedded planner gets its feeds: the data folder, or the demo. */
export interface Catalogue {
  /** Cheap to call for every question. Gives the very same object until a feed comes, goes or is replaced. */
  current(): Promise<Holdings>;
}
