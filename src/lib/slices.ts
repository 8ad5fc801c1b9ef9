import { setImmediate } from "node:timers/promises";

/** A slice ends with whichever comes first. */
const SLICE = { items: 1000, ms: 10 };

/** Goes through a list that may be very long, letting other callers have their turns in between. */
export async function eachInSlices<T>(
  items: readonly T[],
  signal: AbortSignal,
  visit: (item: T) => void,
): Promise<void> {
  let started = performance.now();
  for (const [index, item] of items.entries()) {
    visit(item);
    if ((index + 1) % SLICE.items > 0 && performance.now() - started < SLICE.ms) continue;
    await setImmediate();
    signal.throwIfAborted();
    started = performance.now();
  }
}
