import type { ErrorCode } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";

const CODES = {
  401: "UNAUTHORIZED",
  403: "UNAUTHORIZED",
  429: "RATE_LIMIT_EXCEEDED",
  503: "SERVICE_UNAVAILABLE",
} satisfies Record<number, ErrorCode>;

/** Why access control turned a request away. Each route puts it in its own form, with this status and these headers. */
export class Refusal extends WordedError {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: keyof typeof CODES, message: string, headers: Record<string, string>) {
    super(CODES[status], message);
    this.status = status;
    this.headers = headers;
  }
}

export function comeBackLater(status: 429 | 503, what: string, waitMs: number): Refusal {
  const seconds = Math.ceil(waitMs / 1000);
  const advice = `Wait ${seconds} ${seconds === 1 ? "second" : "seconds"}, then try again.`;
  return new Refusal(status, `${what} ${advice}`, { "retry-after": String(seconds) });
}
