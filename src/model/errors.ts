import type { Notice } from "./notice.ts";

export type ErrorCode =
  | "INVALID_INPUT"
  | "PLACE_NOT_FOUND"
  | "AMBIGUOUS_PLACE"
  | "NOT_COVERED"
  | "NOT_FOUND"
  | "OFFER_NOT_FOUND"
  | "OFFER_EXPIRED"
  | "SESSION_EXPIRED"
  | "BOOKING_NOT_FOUND"
  | "QUOTE_EXPIRED"
  | "NOT_REFUNDABLE"
  | "UNAUTHORIZED"
  | "RATE_LIMIT_EXCEEDED"
  | "SERVICE_UNAVAILABLE"
  | "INTERNAL_ERROR";

const WORTH_RETRYING: ReadonlySet<ErrorCode> = new Set(["RATE_LIMIT_EXCEEDED", "SERVICE_UNAVAILABLE"]);

export interface ErrorOptions {
  retryable?: boolean;
  cause?: unknown;
  /** What else the caller should know. */
  notes?: readonly Notice[];
}

/**
 * A failure that we expect and can explain; anything else that is thrown is a bug. Its notice may name the caller's
 * places, so the message, which may be logged, is only the notice's code.
 */
export class PerronError extends Error {
  readonly code: ErrorCode;
  readonly notice: Notice;
  readonly notes: readonly Notice[];
  readonly retryable: boolean;

  constructor(code: ErrorCode, notice: Notice, options: ErrorOptions = {}) {
    super(notice.code, { cause: options.cause });
    this.name = "PerronError";
    this.code = code;
    this.notice = notice;
    this.notes = options.notes ?? [];
    this.retryable = options.retryable ?? WORTH_RETRYING.has(code);
  }

  /** The same failure, within a notice that says where it arose. */
  framed(frame: (cause: Notice) => Notice): PerronError {
    return new PerronError(this.code, frame(this.notice), this);
  }

  withNotes(notes: readonly Notice[]): PerronError {
    const { retryable, cause } = this;
    return new PerronError(this.code, this.notice, { retryable, cause, notes: [...this.notes, ...notes] });
  }
}

export const invalidInput = (notice: Notice): PerronError => new PerronError("INVALID_INPUT", notice);

export const isNotCovered = (error: unknown): boolean => error instanceof PerronError && error.code === "NOT_COVERED";

/** Notes an expected failure of something that the reply can do without. A bug or a cancellation goes through. */
export async function attempt<T>(
  question: Promise<T>,
  failures: PerronError[],
  signal: AbortSignal,
): Promise<T | undefined> {
  try {
    return await question;
  } catch (error) {
    if (!(error instanceof PerronError) || signal.aborted) throw error;
    failures.push(error);
    return undefined;
  }
}
