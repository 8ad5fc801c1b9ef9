import { type ErrorCode, type ErrorOptions, PerronError } from "./errors.ts";

/** What happened, and then what to do next. Apart, where the first may have to stand alone. */
export type Sentences = string | [fact: string, advice: string | undefined];

/**
 * A failure that has one reader and is written for them in English: the operator, about settings, feeds, stores and
 * services, or the model, by the edge that it called. A traveller is only told its kind. No use case throws one.
 */
export class WordedError extends PerronError {
  readonly fact: string;
  readonly advice?: string;

  constructor(code: ErrorCode, sentences: Sentences, options?: Omit<ErrorOptions, "notes">) {
    const [fact, advice] = typeof sentences === "string" ? [sentences] : sentences;
    super(code, { code: "worded", fact, advice }, options);
    this.message = advice ? `${fact} ${advice}` : fact;
    this.fact = fact;
    this.advice = advice;
  }
}
