import { setImmediate } from "node:timers/promises";

/** A few milliseconds of work. */
const SLICE = 1000;

/** Goes through a list that may be very long, letting other callers have their turns in between. */
export async function eachInSlices<T>(
  items: readonly T[],
  signal: AbortSignal,
  visit: (item: T) => void,
): Promise<void> {
  for (const [index, item] of items.entries()) {
    visit(item);
    if ((index + 1) % SLICE > 0) continue;
    await setImmediate();
    signal.throwIfAborted();
  }
}
