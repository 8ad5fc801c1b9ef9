import type { Instant } from "../model/time.ts";
import type { Answer, Credit } from "./source.ts";

/** What every use case answers with. */
export interface Reply {
  now: Instant;
  /** The zone of the place concerned, in which `now` is shown. */
  zone: string;
  credits: Credit[];
  notes: string[];
}

/** The credits and notes of several answers, each once. */
export function provenance(answers: readonly Omit<Answer<unknown>, "value">[]): { credits: Credit[]; notes: string[] } {
  const credits = new Map(answers.flatMap((answer) => answer.credits).map((credit) => [credit.name, credit]));
  return { credits: [...credits.values()], notes: [...new Set(answers.flatMap((answer) => answer.notes ?? []))] };
}
