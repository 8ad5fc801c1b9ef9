import type { ErrorCode } from "../../../model/errors.ts";
import type { ToolReply } from "../../server/presentation.ts";
import type { Failure } from "../../server/tool.ts";
import { jsonReply } from "../translation.ts";
import { traceIdOf } from "./envelope.ts";
import { wordsFor } from "./locale.ts";

/** The codes that the family has too. To it, any other failure is invalid input. */
const CODES: readonly ErrorCode[] = [
  "OFFER_NOT_FOUND",
  "OFFER_EXPIRED",
  "SESSION_EXPIRED",
  "BOOKING_NOT_FOUND",
  "UNAUTHORIZED",
  "RATE_LIMIT_EXCEEDED",
  "SERVICE_UNAVAILABLE",
  "INTERNAL_ERROR",
];

/** The use case would name our own id for the offer, which this caller has never seen. */
const NO_SUCH_OFFER =
  "There is no such offer in that search. Send an `offer_ref` with the `search_id` that it came with.";

export function failed({ code, message, retryable, traceId }: Failure, args: unknown): ToolReply {
  const { locale, trace_id }: Record<string, unknown> = Object(args);
  const { failures } = wordsFor((typeof locale === "string" && locale.trim()) || undefined);
  const [user_message, retry_suggestion] = failures[code] ?? failures.INVALID_INPUT;
  return jsonReply({
    success: false,
    error_code: CODES.includes(code) ? code : "INVALID_INPUT",
    user_message,
    technical_message: code === "OFFER_NOT_FOUND" ? NO_SUCH_OFFER : message,
    retry_suggestion,
    retryable,
    trace_id: traceIdOf(trace_id, traceId),
  });
}
