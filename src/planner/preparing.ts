import { isNotCovered, PerronError } from "../model/errors.ts";
import { bestMatch, nameGrader } from "../model/names.ts";
import type { Notice } from "../model/notice.ts";
import type { FeedProgress } from "../model/notices/sources.ts";
import type { Answer } from "../ports/reply.ts";
import type { PlaceMatch, PlaceQuery } from "../ports/source.ts";
import type { Holdings, Preparation } from "./catalogue.ts";

/** Never 100%, which would read as done. */
const progressOf = ({ name, fraction }: Preparation): FeedProgress => ({
  feed: name,
  percent: Math.min(99, Math.round(fraction * 100)),
});

export const preparingNote = (preparation: Preparation): Notice => ({
  code: "feed_preparing",
  ...progressOf(preparation),
});

export const notReady = (preparing: readonly Preparation[]): PerronError =>
  new PerronError("SERVICE_UNAVAILABLE", { code: "feeds_not_ready", feeds: preparing.map(progressOf) });

/** While a feed is being prepared, "nothing" and "not covered" would be guesses, so the caller is told to ask again. */
export async function unlessInDoubt<T>(
  { preparing }: Holdings,
  question: Promise<Answer<T>>,
  isNothing: (value: T) => boolean,
): Promise<Answer<T>> {
  if (preparing.length === 0) return question;
  const answer = await question.catch((error) => (isNotCovered(error) ? undefined : Promise.reject(error)));
  if (!answer || isNothing(answer.value)) throw notReady(preparing);
  return answer;
}

/** A name that is only similar to the one asked for would be taken in place of the very name in the absent feed. */
export function lacksPlace({ text }: PlaceQuery, matches: readonly PlaceMatch[]): boolean {
  if (text === undefined) return matches.length === 0;
  const grader = nameGrader(text);
  return !matches.some(({ place, aliases = [] }) => {
    const match = bestMatch(grader, [place.name, ...aliases]);
    return match?.convincing && !match.guessed;
  });
}
