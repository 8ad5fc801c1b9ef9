import { type Clock, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { LiveChannel } from "../catalogue.ts";
import type { Reading, ReadOutcome } from "./reading.ts";

const REREAD_AFTER = 30 * SECOND;
/** A question has ten seconds in all, and the timetable is always there to fall back on. */
const PATIENCE = 3 * SECOND;
/** With the reading of a large message. Just under the half of its time that a question gives one source. */
const PATIENCE_IN_ALL = 4.5 * SECOND;
/** While a large message is being read, the one before stands in if it was fetched this lately. */
const STANDS_IN_FOR = MINUTE;
/** But news that takes no longer than this is worth waiting for. */
const WORTH_WAITING = SECOND;
/** Some 50 milliseconds of work, which is about what a thread takes to start. */
export const LARGE_MESSAGE_BYTES = 512 * 1024;

export interface Heard {
  /** By edition, of the last message that could be read. It stays the same list while the publisher sends the same bytes. */
  readings?: Reading[];
  /** When that message was made, or if it does not say, first read. */
  made?: Instant;
  /** Why the last attempt failed, as a clause. */
  fault?: string;
}

export interface Listener {
  /** Reads the channel unless that was tried in the last 30 seconds. Never rejects for a fault of the channel's. */
  listen(): Promise<Heard>;
  /** Undefined before the first question. */
  last(): Heard | undefined;
}

interface Attempt {
  at: Instant;
  outcome: Promise<Heard>;
  isOver: boolean;
}

export function listenerOn(
  channel: LiveChannel,
  read: (bytes: Uint8Array) => Promise<ReadOutcome>,
  clock: Clock,
): Listener {
  let attempt: Attempt | undefined;
  let heard: Heard | undefined;
  let lastBytes: Uint8Array | undefined;
  let lastReadingTook = 0;

  async function hear(onLarge: () => void): Promise<Heard> {
    // The caller's own signal is not passed on: everyone who asks meanwhile waits for this one request.
    const signal = AbortSignal.timeout(PATIENCE);
    let bytes: Uint8Array;
    try {
      bytes = await channel.read(signal);
    } catch (error) {
      if (signal.aborted) return { ...heard, fault: `it did not answer within ${PATIENCE / SECOND} seconds` };
      if (error instanceof WordedError) return { ...heard, fault: error.message };
      throw error;
    }
    if (lastBytes && Buffer.compare(bytes, lastBytes) === 0) return { ...heard, fault: undefined };
    if (bytes.length >= LARGE_MESSAGE_BYTES) onLarge();
    const started = performance.now();
    const { readings, fault } = await read(bytes);
    lastReadingTook = performance.now() - started;
    if (!readings) return { ...heard, fault };
    lastBytes = bytes;
    return { readings, made: readings[0]?.made ?? clock() };
  }

  function remember(news: Heard): Heard {
    heard = news;
    return news;
  }

  /** Its outcome is replaced at its end, since questions may have been answered before that. */
  function begin(): Attempt {
    const [at, started] = [clock(), performance.now()];
    const standIn = attempt && Math.abs(at - attempt.at) < STANDS_IN_FOR && !heard?.fault ? heard : undefined;
    const outcome = new Promise<Heard>((answer, fail) => {
      function answerWithout(): void {
        if (standIn) setTimeout(answer, lastReadingTook > WORTH_WAITING ? 0 : WORTH_WAITING, standIn).unref();
        const giveUp = () => answer({ ...heard, fault: "it is large, and is still being read" });
        setTimeout(giveUp, Math.max(0, started + PATIENCE_IN_ALL - performance.now())).unref();
      }
      const hearing = hear(answerWithout).then(remember);
      void hearing.then(answer, fail).then(() => {
        attempt = { at, outcome: hearing, isOver: true };
      });
    });
    return { at, outcome, isOver: false };
  }

  return {
    listen() {
      if (!attempt || (attempt.isOver && Math.abs(clock() - attempt.at) >= REREAD_AFTER)) attempt = begin();
      return attempt.outcome;
    },
    last: () => heard,
  };
}
