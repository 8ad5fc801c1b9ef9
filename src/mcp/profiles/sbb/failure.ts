import type { ErrorCode } from "../../../model/errors.ts";
import type { ToolReply } from "../../server/presentation.ts";
import type { Failure } from "../../server/tool.ts";
import { jsonReply } from "../translation.ts";

const CODES: Record<ErrorCode, string> = {
  INVALID_INPUT: "INVALID_INPUT",
  AMBIGUOUS_PLACE: "INVALID_INPUT",
  NOT_REFUNDABLE: "INVALID_INPUT",
  PLACE_NOT_FOUND: "INVALID_INPUT",
  NOT_COVERED: "NOT_FOUND",
  NOT_FOUND: "NOT_FOUND",
  OFFER_NOT_FOUND: "NOT_FOUND",
  OFFER_EXPIRED: "NOT_FOUND",
  SESSION_EXPIRED: "NOT_FOUND",
  BOOKING_NOT_FOUND: "NOT_FOUND",
  QUOTE_EXPIRED: "NOT_FOUND",
  UNAUTHORIZED: "UNAUTHORIZED",
  RATE_LIMIT_EXCEEDED: "RATE_LIMITED",
  SERVICE_UNAVAILABLE: "SERVICE_UNAVAILABLE",
  INTERNAL_ERROR: "INTERNAL_ERROR",
};

/** The family has fewer codes than we do, so ours is kept in `details`. */
export const failed = ({ code, message, retryable, traceId }: Failure): ToolReply =>
  jsonReply({ error: message, details: `${code}, trace id ${traceId}`, code: CODES[code], message, retryable });
