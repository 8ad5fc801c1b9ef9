import type { Instant } from "../../model/time.ts";
import type { RateLimit } from "./http.ts";

/** Counts requests over sliding windows, so that no stretch of a limit's length ever holds more than it allows. */
export function rateBudget(limits: readonly RateLimit[]) {
  const most = Math.max(0, ...limits.map(({ requests }) => requests));
  const sent: Instant[] = [];
  return {
    /** Milliseconds until a request fits. */
    waitAt: (now: Instant): number =>
      Math.max(0, ...limits.map(({ requests, perMs }) => (sent.at(-requests) ?? -Infinity) + perMs - now)),
    spend(at: Instant): void {
      if (sent.push(at) > 2 * most) sent.splice(0, sent.length - most);
    },
  };
}
