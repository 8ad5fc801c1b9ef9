import { setMaxListeners } from "node:events";
import { isNotCovered, PerronError } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import { SECOND } from "../../model/time.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { Source } from "../../ports/source.ts";

/** A source that took this long to fail would take as long again. */
const HANGING = SECOND;

/** Made once, since every turn ends with it and a stack trace is dear. */
const WITHDRAWN = new PerronError("SERVICE_UNAVAILABLE", { code: "withdrawn" });

/** Asking the feeds costs no request and tells nobody anything. */
export const isLocal = ({ name }: Source): boolean => name === "feeds";

/** Why a source gave no answer. */
export interface Setback {
  source: string;
  error: PerronError;
}

/**
 * One source's turn at a question, with half of the time left or all of it. Its failure is returned, so that the next
 * can have a turn; a bug, a fault in the question and the end of the whole call are thrown.
 */
export async function takeTurn<T>(
  { name }: Source,
  { signal, language, deadline, call = signal }: RequestContext,
  share: "half" | "all",
  ask: (context: RequestContext) => Promise<T>,
): Promise<T | PerronError> {
  signal.throwIfAborted();
  const hung = deadline?.hung.get(name);
  if (hung) return hung;

  const turn = new AbortController();
  setMaxListeners(0, turn.signal);
  const cancel = () => turn.abort(signal.reason);
  const tooSlow = () => turn.abort(new PerronError("SERVICE_UNAVAILABLE", { code: "no_answer", source: name }));
  const started = performance.now();
  const turnEnds = deadline && (share === "half" ? (started + deadline.at) / 2 : deadline.at);
  const timer = turnEnds && share === "half" ? setTimeout(tooSlow, turnEnds - started) : undefined;
  signal.addEventListener("abort", cancel);
  try {
    return await untilAborted(ask({ signal: turn.signal, language, call, turnEnds }), turn.signal);
  } catch (error) {
    if (!(error instanceof PerronError) || error.code === "INVALID_INPUT" || signal.aborted) throw error;
    const wasSlow = turn.signal.aborted || performance.now() - started >= HANGING;
    if (wasSlow && !isNotCovered(error)) deadline?.hung.set(name, error);
    return error;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", cancel);
    // Requests that ran beside a failed one are no longer wanted.
    turn.abort(WITHDRAWN);
  }
}

/** A source may be slow to notice the signal; the caller does not wait for it. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    if (signal.aborted) abort();
  });
}

export const failuresAmong = (setbacks: readonly Setback[]): Setback[] =>
  setbacks.filter(({ error }) => !isNotCovered(error));

export const failureNotes = (setbacks: readonly Setback[]): Notice[] =>
  failuresAmong(setbacks).map(({ source, error }) => ({ code: "source_failed", source, cause: error.notice }));

/** When nothing was found: a source that was down might have had it, so "not found" would be a guess. */
export function throwIfUnanswered(setbacks: readonly Setback[], answered: boolean): void {
  const setback = failuresAmong(setbacks)[0] ?? (answered ? undefined : setbacks[0]);
  if (setback) throw setback.error;
}
