import type { AuthInfo } from "@modelcontextprotocol/server";
import { toDisplace } from "../../lib/fair-share.ts";
import { SECOND } from "../../model/time.ts";
import { comeBackLater } from "./refusal.ts";

/** A stream takes some 60 KB of heap. */
export const MAX_STREAMS = 1000;

/** A guess: nobody knows when a stream will end. */
const WAIT = 30 * SECOND;

interface Stream {
  caller: string;
  ending: AbortController;
}

/**
 * Counts the responses that stay open. Each holds a socket of this instance, so the counts are its own. At the cap,
 * the caller with the most loses its oldest.
 */
export function streamCounter(perCaller = Number.POSITIVE_INFINITY) {
  const held = new Set<Stream>();

  function makeRoomFor(caller: string): void {
    const streams = [...held];
    if (streams.filter((stream) => stream.caller === caller).length >= perCaller)
      throw comeBackLater(429, `You have ${perCaller} streams open, which is the limit.`, WAIT);
    if (held.size < MAX_STREAMS) return;
    const oldest = toDisplace(streams, caller);
    if (!oldest) throw comeBackLater(503, `This server has ${MAX_STREAMS} streams open, which is its limit.`, WAIT);
    held.delete(oldest);
    oldest.ending.abort();
  }

  return async (caller: string, signal: AbortSignal, open: () => Promise<Response>): Promise<Response> => {
    makeRoomFor(caller);
    const stream = { caller, ending: new AbortController() };
    held.add(stream);
    const release = () => void held.delete(stream);
    // Nobody reads or cancels the body of a response whose client left before it was made.
    signal.addEventListener("abort", release);
    if (signal.aborted) release();
    try {
      return whenEnded(await open(), release, stream.ending.signal);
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
  const expiry = new AbortController();
  const timer = setTimeout(() => expiry.abort(), Math.min(Math.max(0, left), LONGEST_TIMER)).unref();
  return whenEnded(response, () => clearTimeout(timer), expiry.signal);
}

/**
 * The same response, with a call once its body has been sent or the client has stopped reading it. `until` ends the
 * body early, and in good order.
 */
export function whenEnded(response: Response, ended: () => void, until?: AbortSignal): Response {
  if (!response.body) {
    ended();
    return response;
  }
  const { readable, writable } = new TransformStream({
    start(stream) {
      if (until?.aborted) stream.terminate();
      until?.addEventListener("abort", () => stream.terminate());
    },
  });
  response.body.pipeTo(writable).then(ended, ended);
  return new Response(readable, response);
}
