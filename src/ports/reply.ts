import type { Notice } from "../model/notice.ts";
import { distinctNotices } from "../model/notice.ts";
import type { Instant } from "../model/time.ts";

/** What every use case answers with. */
export interface Reply {
  now: Instant;
  /** The zone of the place concerned, in which `now` is shown. */
  zone: string;
  credits: Credit[];
  notes: Notice[];
}

export interface Shortenable<R> {
  /** The answer to the same question with a lower `limit`, for less work than asking again. */
  shorter?(limit: number): Promise<R>;
}

/** The reply with a change, which holds for its shorter forms too. */
export function amended<R extends Reply>(reply: R & Shortenable<R>, amend: (reply: R) => R): R {
  const { shorter } = reply;
  return { ...amend(reply), ...(shorter && { shorter: async (limit: number) => amend(await shorter(limit)) }) };
}

export interface Credit {
  name: string;
  attribution: string;
}

export interface Answer<T> {
  value: T;
  /** Whose data was searched. */
  credits: Credit[];
  /** What the traveller should know about this answer, such as a filter that could not be honoured. */
  notes?: Notice[];
}

export type Citation = Pick<Reply, "credits" | "notes">;

export interface Paged {
  cursor?: string;
  earlierCursor?: string;
}

/** The credits and notes of several answers, each once. */
export function provenance(answers: readonly Omit<Answer<unknown>, "value">[]): { credits: Credit[]; notes: Notice[] } {
  const credits = new Map(answers.flatMap((answer) => answer.credits).map((credit) => [credit.name, credit]));
  return { credits: [...credits.values()], notes: distinctNotices(answers.flatMap((answer) => answer.notes ?? [])) };
}
