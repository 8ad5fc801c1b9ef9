import type { AuthInfo } from "@modelcontextprotocol/server";
import { SECOND } from "../../model/time.ts";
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

/** In milliseconds, by the real time whatever the timetable's clock says. An API key never expires. */
export const timeLeft = ({ expiresAt = Infinity }: AuthInfo): number => expiresAt * SECOND - Date.now();

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** The same stream, which ends with the token that opened it. Its client then opens another with a new one. */
export function untilExpiry(response: Response, authInfo: AuthInfo): Response {
  const left = timeLeft(authInfo);
  if (!response.body || !response.ok || left === Infinity) return response;
  let timer: NodeJS.Timeout;
  const ending = new TransformStream({
    start(stream) {
      timer = setTimeout(() => stream.terminate(), Math.min(Math.max(0, left), LONGEST_TIMER)).unref();
    },
  });
  return whenEnded(new Response(response.body.pipeThrough(ending), response), () => clearTimeout(timer));
}

/** The same response, with a call once its body has been sent or the client has stopped reading it. */
export function whenEnded(response: Response, ended: () => void): Response {
  if (!response.body) {
    ended();
    return response;
  }
  const { readable, writable } = new TransformStream();
  response.body.pipeTo(writable).then(ended, ended);
  return new Response(readable, response);
}
