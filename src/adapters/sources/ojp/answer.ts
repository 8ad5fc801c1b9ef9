import type { Answer, Credit } from "../../../ports/reply.ts";

export const CREDIT: Credit = { name: "ojp", attribution: "Open Journey Planner, opentransportdata.swiss" };

export const answer = <T>(value: T, notes: string[] = []): Answer<T> => ({ value, credits: [CREDIT], notes });

export const unreadableNotes = (count: number): string[] =>
  count > 0 ? [`${count} of OJP's results could not be read and ${count === 1 ? "is" : "are"} left out.`] : [];
