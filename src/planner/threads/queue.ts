import { type Caller, timeLedger, toDisplace } from "../../lib/fair-share.ts";
import { currentCaller } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import type { Searching } from "../searcher.ts";

export interface SearchLimits {
  /** Searches that run at once. */
  threads: number;
  /** With so many waiting, a call is shed. */
  queue: number;
}

/** A search is stopped for another only if its caller has taken twice as much and this, so equals waste no work. */
const CLEARLY_MORE_MS = 250;
/** Once a search has lost this much work to others, it runs to its end. */
const MOST_LOST_MS = 250;
const GAVE_WAY = Symbol("gave way");

interface Turn {
  caller: Caller;
  /** The lower, the sooner its call was admitted. */
  ticket: number;
  lostMs: number;
  /** Stops the attempt that is running. */
  attempt: AbortController;
}

interface Waiting extends Pick<Turn, "caller" | "ticket"> {
  start(): void;
  refuse(reason: unknown): void;
}

const tooBusy = () => new PerronError("SERVICE_UNAVAILABLE", { code: "too_busy" });

/**
 * Gives searches their turns, first to the caller who has lately taken least. An answer takes several, so it is calls
 * that are admitted, and a caller's earlier calls go before its later ones. A full queue sheds the latest call of the
 * caller with the most waiting.
 */
export function searchQueue(limits: SearchLimits) {
  const tickets = new WeakMap<object, number>();
  const ledger = timeLedger();
  const running = new Set<Turn>();
  /** By ticket. */
  const waiting: Waiting[] = [];
  let [admitted, shed] = [0, 0];

  function ticketFor(call: object, caller: Caller): number {
    if (!tickets.has(call)) {
      if (running.size >= limits.threads && waiting.length >= limits.queue) {
        shed++;
        const displaced = toDisplace(waiting.toReversed(), caller);
        if (!displaced) throw tooBusy();
        displaced.refuse(tooBusy());
      }
      tickets.set(call, admitted++);
    }
    return tickets.get(call)!;
  }

  function wait(turn: Turn, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = () => refuse(signal.reason);
      function start() {
        signal.removeEventListener("abort", leave);
        running.add(turn);
        resolve();
      }
      function refuse(reason: unknown) {
        signal.removeEventListener("abort", leave);
        waiting.splice(waiting.indexOf(entry), 1);
        reject(reason);
      }
      const { caller, ticket } = turn;
      const entry = { caller, ticket, start, refuse };
      waiting.splice(waiting.findLastIndex((other) => other.ticket <= ticket) + 1, 0, entry);
      signal.addEventListener("abort", leave, { once: true });
      makeWayFor(caller);
    });
  }

  /** Or each short search of a quiet caller would wait for a long one of a greedy caller. */
  function makeWayFor(caller: Caller): void {
    const tooMuch = 2 * ledger.takenBy(caller) + CLEARLY_MORE_MS;
    const canGiveWay = (turn: Turn) =>
      ledger.takenBy(turn.caller) > tooMuch && turn.lostMs < MOST_LOST_MS && !turn.attempt.signal.aborted;
    [...running].findLast(canGiveWay)?.attempt.abort(GAVE_WAY);
  }

  async function run<T>(turn: Turn, signal: AbortSignal, search: (signal: AbortSignal) => Promise<T>): Promise<T> {
    if (running.size < limits.threads) running.add(turn);
    else await wait(turn, signal);
    const { attempt } = turn;
    const cancel = () => attempt.abort(signal.reason);
    signal.addEventListener("abort", cancel);
    const started = performance.now();
    try {
      signal.throwIfAborted();
      attempt.signal.throwIfAborted();
      return await search(attempt.signal);
    } catch (error) {
      if (error !== GAVE_WAY) throw error;
      signal.throwIfAborted();
      const lostMs = turn.lostMs + performance.now() - started;
      // Not awaited, so that it is back in the queue before its place is given away.
      return run({ ...turn, lostMs, attempt: new AbortController() }, signal, search);
    } finally {
      signal.removeEventListener("abort", cancel);
      if (waiting.some(({ ticket }) => ticket !== turn.ticket)) ledger.charge(turn.caller, performance.now() - started);
      running.delete(turn);
      ledger.next(waiting)?.start();
    }
  }

  return {
    /** `search` must stop when the signal that it is given aborts, and may then be run again. */
    async inTurn<T>(
      { signal, call = signal }: Omit<Searching, "overlays">,
      search: (signal: AbortSignal) => Promise<T>,
    ): Promise<T> {
      signal.throwIfAborted();
      const caller = currentCaller();
      const turn = { caller, ticket: ticketFor(call, caller), lostMs: 0, attempt: new AbortController() };
      return run(turn, signal, search);
    },
    load: () => ({ running: running.size, queued: waiting.length, shed }),
  };
}
