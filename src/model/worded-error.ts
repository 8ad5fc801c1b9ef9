import { type ErrorCode, type ErrorOptions, PerronError } from "./errors.ts";

/** What happened, and then what to do next. Apart, where the first may have to stand alone. */
export type Sentences = string | [fact: string, advice: string | undefined];

interface WordedOptions extends Omit<ErrorOptions, "notes"> {
  /** What commands and `perron doctor` say instead, which may name a file or an address. No caller gets it. */
  forOperator?: string;
}

/**
 * A failure that has one reader and is written for them in English: the operator, about settings, feeds, stores and
 * services, or the model, by the edge that it called. A traveller is only told its kind. No use case throws one.
 */
export class WordedError extends PerronError {
  readonly fact: string;
  readonly advice?: string;

  constructor(code: ErrorCode, sentences: Sentences, options?: WordedOptions) {
    const [fact, advice] = typeof sentences === "string" ? [sentences] : sentences;
    super(code, { code: "worded", fact, advice }, options);
    this.message = options?.forOperator ?? (advice ? `${fact} ${advice}` : fact);
    this.fact = fact;
    this.advice = advice;
  }
}

/** A fault of the server's files or stores. A caller is told the `fact`, and only the operator where it lies. */
export const hiddenFault = (fact: string, forOperator: string, options?: Omit<ErrorOptions, "notes">): WordedError =>
  new WordedError("SERVICE_UNAVAILABLE", [fact, "Whoever runs the server can see why with `perron doctor`."], {
    retryable: false,
    ...options,
    forOperator,
  });
