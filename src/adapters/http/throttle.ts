import { setTimeout as sleep } from "node:timers/promises";
import { BrokenCircuitError, ConsecutiveBreaker, circuitBreaker, handleWhen } from "cockatiel";
import { type Caller, leavesEnough } from "../../lib/fair-share.ts";
import { currentCaller } from "../../lib/trace.ts";
import { type Clock, type Instant, SECOND } from "../../model/time.ts";
import type { Meter } from "../../ports/meter.ts";
import { type FailureKind, ServiceError, tryAgainIn } from "./failure.ts";
import type { RateLimit, ServiceSpec } from "./http.ts";

const FAILURES_TO_OPEN = 5;
const OPEN_FOR = 30 * SECOND;
/** A request waits this long for its turn. Beyond that, the next source is the better use of the time. */
const LONGEST_WAIT = SECOND;
/** A question that the service cannot answer says nothing about its health, and nor does a lapsed token. */
const SIGNS_OF_TROUBLE: readonly FailureKind[] = ["unreachable", "timeout", "broken", "unreadable", "refused"];

export type Throttle = <T>(budget: string, signal: AbortSignal, send: () => Promise<T>) => Promise<T>;

/** Holds requests back: to keep to the rate limits, while the service asks for a pause, and while it keeps failing. */
export function throttleFor({ name, budgets = {} }: ServiceSpec, clock: Clock, meter?: Meter): Throttle {
  const counters = new Map(Object.entries(budgets).map(([budget, limits]) => [budget, rateBudget(limits)]));
  const pausedUntil = new Map<string, number>();
  const isTrouble = (error: Error) =>
    error instanceof ServiceError && SIGNS_OF_TROUBLE.includes(error.kind) && error.status !== 401;
  const breaker = circuitBreaker(handleWhen(isTrouble), {
    halfOpenAfter: OPEN_FOR,
    breaker: new ConsecutiveBreaker(FAILURES_TO_OPEN),
  });
  breaker.onBreak(() => meter?.({ of: "breaker", name, isOpen: true }));
  breaker.onSuccess(() => meter?.({ of: "breaker", name, isOpen: false }));
  let lastTrouble: ServiceError | undefined;

  async function turn(budget: string, signal: AbortSignal): Promise<void> {
    const now = clock();
    const wait = Math.max(counters.get(budget)?.waitAt(now) ?? 0, (pausedUntil.get(budget) ?? 0) - now);
    if (wait > LONGEST_WAIT) throw heldBack(`${name} takes no more requests from this server for now.`, wait);
    const caller = currentCaller();
    const ownWait = caller === undefined ? 0 : counters.get(budget)?.waitFor(caller, now + wait);
    if (ownWait) throw heldBack(`You have used your share of the requests that ${name} takes for now.`, ownWait);
    counters.get(budget)?.spend(caller, now + wait);
    if (wait > 0) await pause(wait, signal);
  }

  return async (budget, signal, send) => {
    try {
      return await breaker.execute(async () => {
        await turn(budget, signal);
        return send();
      });
    } catch (error) {
      if (error instanceof BrokenCircuitError) {
        const rest = `It has failed several times, so it is left alone for ${OPEN_FOR / SECOND} seconds.`;
        const { fact = "", advice } = lastTrouble ?? {};
        throw new ServiceError("held_back", [fact, advice ? `${advice} ${rest}` : rest], {
          retryable: lastTrouble?.retryable,
        });
      }
      if (error instanceof ServiceError && error.waitMs) pausedUntil.set(budget, clock() + error.waitMs);
      if (error instanceof ServiceError && isTrouble(error)) lastTrouble = error;
      throw error;
    }
  };
}

const heldBack = (fact: string, wait: number) =>
  new ServiceError("held_back", [fact, tryAgainIn(wait)], { code: "RATE_LIMIT_EXCEEDED" });

/** Ends early with the signal's own reason. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** Counts requests over sliding windows, so that no stretch of a limit's length ever holds more than it allows. */
function rateBudget(limits: readonly RateLimit[]) {
  const most = Math.max(0, ...limits.map(({ requests }) => requests));
  const sent: { caller: Caller; at: Instant }[] = [];
  // A shorter one only spaces requests out.
  const shared = limits.filter(({ perMs }) => perMs > LONGEST_WAIT);
  return {
    /** Milliseconds until a request fits. */
    waitAt: (now: Instant): number =>
      Math.max(0, ...limits.map(({ requests, perMs }) => (sent.at(-requests)?.at ?? -Infinity) + perMs - now)),
    /** 0 if the caller may have another. Otherwise the milliseconds until its oldest no longer counts. */
    waitFor(caller: Caller, now: Instant): number {
      const waits = shared.map(({ requests, perMs }) => {
        const counted = sent.filter(({ at }) => at + perMs > now);
        const own = counted.filter((one) => one.caller === caller);
        return !own[0] || leavesEnough(own.length, requests - counted.length) ? 0 : own[0].at + perMs - now;
      });
      return Math.max(0, ...waits);
    },
    spend(caller: Caller, at: Instant): void {
      if (sent.push({ caller, at }) > 2 * most) sent.splice(0, sent.length - most);
    },
  };
}
