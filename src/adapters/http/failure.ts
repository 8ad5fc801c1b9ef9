import { type ErrorCode, PerronError } from "../../model/errors.ts";
import { type Instant, MINUTE, SECOND } from "../../model/time.ts";
import type { HttpReply, ServiceSpec } from "./http.ts";

export type FailureKind =
  /** We did not send it: the budget is spent, or the service is being left alone. */
  "held_back" | "unreachable" | "timeout" | "throttled" | "refused" | "rejected" | "broken" | "unreadable";

/** A request that failed. Its message holds nothing of the request or the reply, so it may be logged and shown. */
export class ServiceError extends PerronError {
  readonly kind: FailureKind;
  /** How long the service asked to be left alone. */
  readonly waitMs?: number;
  /** Of the reply, if there was one and it was the cause. */
  readonly status?: number;

  constructor(
    kind: FailureKind,
    message: string,
    more: { code?: ErrorCode; waitMs?: number; retryable?: boolean; status?: number } = {},
  ) {
    const { retryable = kind !== "refused" && kind !== "rejected" } = more;
    super(more.code ?? "SERVICE_UNAVAILABLE", message, { retryable });
    this.kind = kind;
    this.waitMs = more.waitMs;
    this.status = more.status;
  }
}

const DEFAULT_WAIT = 10 * SECOND;
const LONGEST_WAIT = 15 * MINUTE;

export const tryAgainIn = (waitMs: number): string =>
  waitMs > 2 * MINUTE
    ? `Try again in ${Math.ceil(waitMs / MINUTE)} minutes.`
    : `Try again in ${Math.ceil(waitMs / SECOND)} seconds.`;

export function failureOf(
  { name, whenRefused }: ServiceSpec,
  { status, headers }: HttpReply,
  now: Instant,
): ServiceError {
  const asked = waitAskedFor(headers.get("retry-after"), now);
  if (status === 429) {
    const waitMs = asked ?? DEFAULT_WAIT;
    const message = `${name} has had too many requests from this server. ${tryAgainIn(waitMs)}`;
    return new ServiceError("throttled", message, { code: "RATE_LIMIT_EXCEEDED", waitMs });
  }
  if (status === 401 || status === 403) {
    const advice = whenRefused ?? "Whoever runs this server can check it with `perron doctor`.";
    return new ServiceError(
      "refused",
      `${name} refuses this server (HTTP ${status}); trying again will not help. ${advice}`,
      { status },
    );
  }
  if (status >= 500 || status === 408) {
    const advice = asked === undefined ? "Try again in a moment." : tryAgainIn(asked);
    return new ServiceError("broken", `${name} is not working (HTTP ${status}). ${advice}`, { waitMs: asked });
  }
  const message = `${name} did not accept the request (HTTP ${status}). Whoever runs this server can check its URL with \`perron doctor\`.`;
  return new ServiceError("rejected", message, { status });
}

/** `Retry-After` is seconds or a date. */
function waitAskedFor(header: string | null, now: Instant): number | undefined {
  if (!header) return undefined;
  const waitMs = /^\d+$/.test(header.trim()) ? Number(header) * SECOND : Date.parse(header) - now;
  return waitMs >= 0 ? Math.min(waitMs, LONGEST_WAIT) : undefined;
}
