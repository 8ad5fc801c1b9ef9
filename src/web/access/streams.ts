import { SECOND } from "../../model/time.ts";
import { whenEnded } from "../transport/when-ended.ts";
import { comeBackLater } from "./refusal.ts";

/** A stream takes some 60 KB of heap. */
export const MAX_STREAMS = 1000;

/** A guess: nobody knows when a stream will end. */
const WAIT = 30 * SECOND;

/** Counts the responses that stay open. Each holds a socket of this instance, so the counts are its own. */
export function streamCounter(perCaller = Number.POSITIVE_INFINITY) {
  const held = new Map<string, number>();
  let total = 0;

  function change(caller: string, by: number): void {
    const count = (held.get(caller) ?? 0) + by;
    if (count > 0) held.set(caller, count);
    else held.delete(caller);
    total += by;
  }

  return async (caller: string, signal: AbortSignal, open: () => Promise<Response>): Promise<Response> => {
    if ((held.get(caller) ?? 0) >= perCaller)
      throw comeBackLater(429, `You have ${perCaller} streams open, which is the limit.`, WAIT);
    if (total >= MAX_STREAMS)
      throw comeBackLater(503, `This server has ${MAX_STREAMS} streams open, which is its limit.`, WAIT);

    change(caller, 1);
    let isOpen = true;
    function release(): void {
      if (isOpen) change(caller, -1);
      isOpen = false;
    }
    // Nobody reads or cancels the body of a response whose client left before it was made.
    signal.addEventListener("abort", release);
    if (signal.aborted) release();
    try {
      return whenEnded(await open(), release);
    } catch (error) {
      release();
      throw error;
    }
  };
}
