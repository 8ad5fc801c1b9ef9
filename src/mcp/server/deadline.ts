import { setMaxListeners } from "node:events";
import { currentCaller } from "../../lib/trace.ts";
import { WordedError } from "../../model/worded-error.ts";
import { type Deadline, deadlineIn } from "../../ports/context.ts";
import { turnOnMainThread } from "./main-thread.ts";

export const DEADLINE_SECONDS = 10;

/**
 * Runs `work` in its caller's turn, with a signal that aborts on cancellation or at the deadline, and fails then even
 * if `work` ignores it.
 */
export async function withDeadline<T>(
  cancellation: AbortSignal,
  work: (signal: AbortSignal, deadline: Deadline) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const { signal } = controller;
  // One call may wait on many requests at once, which is no leak.
  setMaxListeners(0, signal);
  const stop = (message: string) => controller.abort(new WordedError("SERVICE_UNAVAILABLE", message));
  const cancel = () => stop("The call was cancelled. Call again if the answer is still wanted.");
  if (cancellation.aborted) cancel();
  signal.throwIfAborted();

  const stopped = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const timer = setTimeout(
    () => stop(`No answer came within ${DEADLINE_SECONDS} seconds. Try again in a moment.`),
    DEADLINE_SECONDS * 1000,
  );
  cancellation.addEventListener("abort", cancel);
  const deadline = deadlineIn(DEADLINE_SECONDS * 1000);
  const caller = currentCaller();
  try {
    if (caller !== undefined) await Promise.race([stopped, turnOnMainThread(caller)]);
    return await Promise.race([stopped, work(signal, deadline)]);
  } finally {
    clearTimeout(timer);
    cancellation.removeEventListener("abort", cancel);
  }
}
