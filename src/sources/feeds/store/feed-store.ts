import { resolve } from "node:path";
import type { FeedAdmin } from "../../../core/feed-admin.ts";
import type { Clock } from "../../../core/time.ts";
import type { Catalogue } from "../catalogue.ts";
import { feedAdmin } from "./admin.ts";
import { type FeedLife, feedLives } from "./feed-lives.ts";
import { storedCatalogue } from "./stored-catalogue.ts";

export interface FeedStoreOptions {
  dataDir: string;
  userAgent: string;
  clock?: Clock;
}

export type FeedStore = Catalogue & FeedAdmin & { lives(): Promise<FeedLife[]> };

/** The feeds in a data folder, which any number of processes may share. Opening touches nothing on disk. */
export function openFeedStore({ dataDir, userAgent, clock = Date.now }: FeedStoreOptions): FeedStore {
  const root = resolve(dataDir, "feeds");
  return {
    ...storedCatalogue(root, userAgent, clock),
    ...feedAdmin(root, userAgent, clock),
    lives: () => feedLives(root),
  };
}
