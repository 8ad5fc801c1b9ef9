import type { Notice } from "../../../model/notice.ts";
import type { Answer, Credit } from "../../../ports/reply.ts";

export const CREDIT: Credit = { name: "ojp", attribution: "Open Journey Planner, opentransportdata.swiss" };

export const answer = <T>(value: T, notes: Notice[] = []): Answer<T> => ({ value, credits: [CREDIT], notes });

export const unreadableNotes = (count: number): Notice[] =>
  count > 0 ? [{ code: "rows_unreadable", source: "OJP", count }] : [];
