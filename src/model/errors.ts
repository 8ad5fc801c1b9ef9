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

/**
 * A failure that we expect and can explain. The message is "What happened. What to do next." and goes to the caller;
 * it may name their places, so it is never logged. Anything else that is thrown is a bug.
 */
export class PerronError extends Error {
  readonly code: ErrorCode;
  readonly retryable: boolean;

  constructor(code: ErrorCode, message: string, options: { retryable?: boolean; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.name = "PerronError";
    this.code = code;
    this.retryable = options.retryable ?? WORTH_RETRYING.has(code);
  }
}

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
