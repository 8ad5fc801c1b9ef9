import { PerronError } from "../../model/errors.ts";
import type { Searching } from "../searcher.ts";

export interface SearchLimits {
  /** Searches that run at once. */
  threads: number;
  /** With so many waiting, a new call is refused. */
  queue: number;
}

interface Waiting {
  /** The lower, the sooner its call was admitted. */
  ticket: number;
  start(): void;
}

/**
 * Gives searches their turns. An answer takes several, so it is calls that are admitted: only the first search of one
 * can be refused, and its others go ahead of all later calls. No work is then spent on an answer that is dropped halfway.
 */
export function searchQueue(limits: SearchLimits) {
  const tickets = new WeakMap<object, number>();
  const waiting: Waiting[] = [];
  let [admitted, running, shed] = [0, 0, 0];

  function ticketFor(call: object): number {
    if (!tickets.has(call)) {
      if (running >= limits.threads && waiting.length >= limits.queue) {
        shed++;
        throw new PerronError("SERVICE_UNAVAILABLE", { code: "too_busy" });
      }
      tickets.set(call, admitted++);
    }
    return tickets.get(call)!;
  }

  function wait(ticket: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      function start() {
        signal.removeEventListener("abort", leave);
        resolve();
      }
      function leave() {
        waiting.splice(waiting.indexOf(entry), 1);
        reject(signal.reason);
      }
      const entry = { ticket, start };
      waiting.splice(waiting.findLastIndex((other) => other.ticket <= ticket) + 1, 0, entry);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  return {
    async inTurn<T>({ signal, call = signal }: Omit<Searching, "overlays">, search: () => Promise<T>): Promise<T> {
      signal.throwIfAborted();
      const ticket = ticketFor(call);
      if (running < limits.threads) running++;
      else await wait(ticket, signal);
      try {
        signal.throwIfAborted();
        return await search();
      } finally {
        const next = waiting.shift();
        if (next) next.start();
        else running--;
      }
    },
    load: () => ({ running, queued: waiting.length, shed }),
  };
}
