import type { Notice } from "../../model/notice.ts";

/** In the `_meta` of a result that a view may show. */
export const NOTICES_KEY = "perron/notices";

/** By the path of each list of notes in the structured reply, such as `/journeys/0/notes`. A failure's are under `FAILURE`. */
export type NoticesByPath = Record<string, Notice[]>;

export const FAILURE = "";

/** Calls `visit` with each list of notes in a reply, at any depth. */
export function eachNotes<Note>(part: unknown, visit: (notes: Note[], path: string) => void, path = ""): void {
  if (typeof part !== "object" || part === null) return;
  for (const [key, value] of Object.entries(part)) {
    if (key !== "notes") eachNotes(value, visit, `${path}/${key}`);
    else if (value) visit(value, `${path}/notes`);
  }
}
