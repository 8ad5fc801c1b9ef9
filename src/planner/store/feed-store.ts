import { resolve } from "node:path";
import type { Clock } from "../../model/time.ts";
import type { FeedAdmin, KnownFeed } from "../../ports/feed-admin.ts";
import { feedAdmin } from "./admin.ts";
import { type Refreshing, refreshDaily } from "./daily-refresh.ts";
import { type FeedLife, feedLives } from "./folders.ts";
import { KNOWN_FEEDS } from "./known-feeds.ts";
import { type CatalogueParts, type StoredCatalogue, storedCatalogue } from "./stored-catalogue.ts";

export interface FeedStoreOptions extends Pick<CatalogueParts, "compile" | "log" | "closing"> {
  dataDir: string;
  userAgent: string;
  clock?: Clock;
  known?: readonly KnownFeed[];
}

export interface FeedStore extends StoredCatalogue, FeedAdmin {
  lives(): Promise<FeedLife[]>;
  refreshDaily(refreshing: Refreshing): Promise<void>;
}

/** The feeds in a data folder, which any number of processes may share. Opening touches nothing on disk. */
export function openFeedStore({
  dataDir,
  userAgent,
  clock = Date.now,
  known = KNOWN_FEEDS,
  ...parts
}: FeedStoreOptions): FeedStore {
  const root = resolve(dataDir, "feeds");
  return {
    ...storedCatalogue(root, { userAgent, clock, ...parts }),
    ...feedAdmin(root, userAgent, clock, known),
    lives: () => feedLives(root),
    refreshDaily: (refreshing) => refreshDaily(root, clock, refreshing),
  };
}
