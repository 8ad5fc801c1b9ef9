import type { Notice } from "../../model/notice.ts";
import type { Phrasing } from "../../model/offer.ts";

/** In the `_meta` of a result: what its English was worded from, for a view to say in its reader's language. */
export interface ViewMeta {
  /** By the path of each list of notes in the structured reply, such as `/journeys/0/notes`. */
  "perron/notices"?: Record<string, Notice[]>;
  /** By the id of each offer. */
  "perron/fare-names"?: Record<string, Phrasing | undefined>;
  /** The first is the cause. */
  "perron/error-notices"?: Notice[];
}

/** Each list of notes in a reply, at any depth, with its path. */
export function notesIn<Note>(reply: unknown): [path: string, notes: Note[]][] {
  const found: [string, Note[]][] = [];
  function search(part: Record<string, unknown>, path: string): void {
    for (const key in part) {
      const value = part[key];
      if (key === "notes" && value) found.push([`${path}/notes`, value as Note[]]);
      else if (typeof value === "object" && value) search(value as typeof part, `${path}/${key}`);
    }
  }
  search(Object(reply), "");
  return found;
}
