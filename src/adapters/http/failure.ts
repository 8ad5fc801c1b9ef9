import type { ErrorCode } from "../../model/errors.ts";
import { type Instant, MINUTE, SECOND } from "../../model/time.ts";
import type { Sentences } from "../../model/worded-error.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { HttpReply, ServiceSpec } from "./http.ts";

export type FailureKind =
  /** We did not send it: the budget is spent, or the service is being left alone. */
  "held_back" | "unreachable" | "timeout" | "throttled" | "refused" | "rejected" | "broken" | "unreadable";

/** A request that failed. Its message holds nothing of the request or the reply, so it may be logged and shown. */
export class ServiceError extends WordedError {
  readonly kind: FailureKind;
  /** How long the service asked to be left alone. */
  readonly waitMs?: number;
  /** Of the reply, if there was one and it was the cause. */
  readonly status?: number;

  constructor(
    kind: FailureKind,
    sentences: Sentences,
    more: { code?: ErrorCode; waitMs?: number; retryable?: boolean; status?: number } = {},
  ) {
    const { retryable = kind !== "refused" && kind !== "rejected" } = more;
    super(more.code ?? "SERVICE_UNAVAILABLE", sentences, { retryable });
    this.kind = kind;
    this.waitMs = more.waitMs;
    this.status = more.status;
  }
}

export const ASK_THE_DOCTOR = "Whoever runs this server can check it with `perron doctor`.";
export const IN_A_MOMENT = "Try again in a moment.";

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
    const fact = `${name} has had too many requests from this server.`;
    return new ServiceError("throttled", [fact, tryAgainIn(waitMs)], { code: "RATE_LIMIT_EXCEEDED", waitMs });
  }
  if (status === 401 || status === 403) {
    return new ServiceError(
      "refused",
      [`${name} refuses this server (HTTP ${status}); trying again will not help.`, whenRefused ?? ASK_THE_DOCTOR],
      { status },
    );
  }
  if (status >= 500 || status === 408) {
    const advice = asked === undefined ? IN_A_MOMENT : tryAgainIn(asked);
    return new ServiceError("broken", [`${name} is not working (HTTP ${status}).`, advice], { waitMs: asked });
  }

  return new ServiceError("rejected", [`${name} did not accept the request (HTTP ${status}).`, ASK_THE_DOCTOR], {
    status,
  });
}

/** `Retry-After` is seconds or a date. */
function waitAskedFor(header: string | null, now: Instant): number | undefined {
  if (!header) return undefined;
  const waitMs = /^\d+$/.test(header.trim()) ? Number(header) * SECOND : Date.parse(header) - now;
  return waitMs >= 0 ? Math.min(waitMs, LONGEST_WAIT) : undefined;
}
