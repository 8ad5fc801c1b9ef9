import { stat } from "node:fs/promises";
import { type Instant, serviceDayStart } from "../../model/time.ts";
import { readList } from "./feed-list.ts";
import { folderOf, zipIn } from "./folders.ts";

export interface FeedLife {
  name: string;
  /** Since it was added, updated or found unchanged. Absent if its zip is gone. */
  ageMs?: number;
  /** The end of its last day of service. */
  ends: Instant;
}

/** From the list alone, so no timetable is loaded. */
export const feedLives = (root: string): Promise<FeedLife[]> =>
  Promise.all(
    readList(root).feeds.map(async (entry) => {
      const zip = await stat(zipIn(folderOf(root, entry))).catch(() => undefined);
      const ends = serviceDayStart(entry.lastDay + 1, entry.zone);
      return { name: entry.name, ageMs: zip && Date.now() - (entry.checkedAt ?? zip.mtimeMs), ends };
    }),
  );
