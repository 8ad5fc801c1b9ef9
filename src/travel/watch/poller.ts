import { type Caller, leavesEnough } from "../../lib/fair-share.ts";
import { currentCaller, onBehalfOf } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import { type Clock, HOUR, type Instant, SECOND } from "../../model/time.ts";
import { deadlineIn, type RequestContext } from "../../ports/context.ts";
import type { Log } from "../../ports/log.ts";
import { type Facts, newsSince } from "./facts.ts";

/** Just over the 30 s for which sources keep live data, so that each poll finds it new. */
export const POLL_INTERVAL = 31 * SECOND;
export const MAX_PER_USER = 20;
export const MAX_SUBSCRIPTIONS = 2000;
const DEADLINE = 10 * SECOND;
/** How long a subscription waits for a client that has lost its connection. */
const LONGEST_ABSENCE = HOUR;

export interface Look {
  facts: Facts;
  /** The sources that gave a board this time. */
  heard?: readonly string[];
  /** Nothing more will happen to it. */
  over?: boolean;
  /** When live data expects it to be over. */
  expectedEnd?: Instant;
}

/** Something that can be watched. Subjects with the same key share one poll. */
export interface Subject {
  key: string;
  look(context: RequestContext): Promise<Look>;
}

export interface Subscriber {
  user?: string;
  /** See `UserContext.subject`. */
  subject?: string;
  /** Aborts to end the subscription. */
  signal: AbortSignal;
  notify(): void;
  /** False while a notification could not be delivered. Nothing is polled for the subscriber then. */
  reachable?(): boolean;
}

/** Asked before each poll, since what someone calls "home" may change. */
export type Locate = (context: RequestContext) => Promise<Subject>;

interface Subscription {
  caller: Caller;
  subscriber: Subscriber;
  locate: Locate;
  lastReachable: Instant;
  expectedEnd?: Instant;
  /** Absent until the first look. */
  following?: { key: string; hasNews: ReturnType<typeof newsSince> };
}

/** Gives the function that starts a subscription. That fails if its subject cannot be found or looked at now. */
export function createPoller(clock: Clock, log: Log): (locate: Locate, subscriber: Subscriber) => Promise<void> {
  const subscriptions = new Set<Subscription>();
  /** Those of the current round. */
  const looks = new Map<string, Promise<Look>>();
  let timer: NodeJS.Timeout | undefined;
  let polling = false;

  function end(subscription: Subscription): void {
    subscriptions.delete(subscription);
    if (subscriptions.size > 0) return;
    clearInterval(timer);
    timer = undefined;
    looks.clear();
  }

  function lookAt({ key, look }: Subject): Promise<Look> {
    const shared = looks.get(key) ?? look(inTime());
    looks.set(key, shared);
    return shared;
  }

  async function update(subscription: Subscription): Promise<void> {
    const subject = await subscription.locate(inTime());
    const { facts, heard, over, expectedEnd = subscription.expectedEnd } = await lookAt(subject);
    subscription.expectedEnd = expectedEnd;
    // When live data fails, the timetable has a late train arrive on time.
    if (!subscriptions.has(subscription) || (over && clock() < (expectedEnd ?? 0))) return;
    const { following, subscriber } = subscription;
    if (following?.key === subject.key) {
      if (following.hasNews(facts, clock(), heard)) subscriber.notify();
    } else {
      subscription.following = { key: subject.key, hasNews: newsSince(facts, clock()) };
      if (following) subscriber.notify();
    }
    if (over) end(subscription);
  }

  async function poll(): Promise<void> {
    if (polling) return;
    polling = true;
    looks.clear();
    const due: Subscription[] = [];
    for (const subscription of subscriptions) {
      if (subscription.subscriber.reachable?.() ?? true) {
        subscription.lastReachable = clock();
        if (subscription.following) due.push(subscription);
      } else if (clock() - subscription.lastReachable > LONGEST_ABSENCE) end(subscription);
    }
    const results = await Promise.allSettled(due.map((one) => onBehalfOf(one.caller, () => update(one))));
    polling = false;
    // A source's failure is no news, and the next poll tries again. A bug's message may name a place.
    const bug = results.find((result) => result.status === "rejected" && isBug(result.reason));
    if (bug?.status === "rejected") log.error({ kind: bug.reason?.name }, "a subscription's poll failed");
  }

  return async (locate, subscriber) => {
    if (subscriber.signal.aborted) return;
    const caller = currentCaller();
    refuseBeyondCaps([...subscriptions], caller, subscriber.user);
    const subscription: Subscription = { caller, subscriber, locate, lastReachable: clock() };
    subscriptions.add(subscription);
    subscriber.signal.addEventListener("abort", () => end(subscription), { once: true });
    timer ??= setInterval(poll, POLL_INTERVAL).unref();
    try {
      await update(subscription);
    } catch (error) {
      end(subscription);
      throw error;
    }
  };
}

function inTime(): RequestContext {
  const controller = new AbortController();
  const tooSlow = () => controller.abort(new PerronError("SERVICE_UNAVAILABLE", { code: "no_answer" }));
  setTimeout(tooSlow, DEADLINE).unref();
  return { signal: controller.signal, deadline: deadlineIn(DEADLINE) };
}

const isBug = (error: unknown): boolean => !(error instanceof PerronError);

function refuseBeyondCaps(subscriptions: Subscription[], caller: Caller, user: string | undefined): void {
  if (subscriptions.length >= MAX_SUBSCRIPTIONS) {
    throw new PerronError("RATE_LIMIT_EXCEEDED", {
      code: "too_many_subscriptions",
      limit: MAX_SUBSCRIPTIONS,
      isOwn: false,
    });
  }
  // Refused rather than ended to make room, since a client cannot be told that one has ended.
  const own = subscriptions.filter((other) => other.caller === caller).length;
  if (caller !== undefined && !leavesEnough(own, MAX_SUBSCRIPTIONS - subscriptions.length)) {
    throw new PerronError("RATE_LIMIT_EXCEEDED", { code: "too_many_subscriptions", limit: own, isOwn: true });
  }
  if (user && subscriptions.filter(({ subscriber }) => subscriber.user === user).length >= MAX_PER_USER) {
    throw new PerronError(
      "RATE_LIMIT_EXCEEDED",
      { code: "too_many_subscriptions", limit: MAX_PER_USER, isOwn: true },
      { retryable: false },
    );
  }
}
