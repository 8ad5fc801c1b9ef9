import { type Clock, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { LiveChannel } from "../catalogue.ts";
import type { Reading, ReadOutcome } from "./reading.ts";

const REREAD_AFTER = 30 * SECOND;
/** For the download, which goes on when no question waits for it any more. */
const TIME_LIMIT = 2 * MINUTE;
/** Under the half of its time that a question gives one source. The timetable is always there to fall back on. */
const PATIENCE = 4 * SECOND;
/** A message that came this lately stands in for a slow one without a word. */
const STANDS_IN_FOR = 2 * MINUTE;
/** But news that takes no longer than this is worth waiting for. */
const WORTH_WAITING = SECOND;
/** For so long, a publisher that has kept questions waiting in vain is expected to do so again. */
const KNOWN_AS_SLOW_FOR = 10 * MINUTE;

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
  /** Undefined until the first attempt has ended. */
  last(): Heard | undefined;
}

interface Attempt {
  at: Instant;
  outcome: Promise<Heard>;
  /** Settles when questions have waited long enough. */
  waited: Promise<void>;
  isOver: boolean;
}

export function listenerOn(
  channel: LiveChannel,
  read: (bytes: Uint8Array) => Promise<ReadOutcome>,
  clock: Clock,
): Listener {
  let attempt: Attempt | undefined;
  let last: { heard: Heard; ended: Instant; took: number } | undefined;
  let lastBytes: Uint8Array | undefined;

  const since = (time: Instant) => Math.abs(clock() - time);
  const standIn = () => (last && !last.heard.fault && since(last.ended) < STANDS_IN_FOR ? last.heard : undefined);

  async function hear(before: Heard | undefined): Promise<Heard> {
    // The caller's own signal is not passed on: everyone who asks meanwhile waits for this one request.
    const signal = AbortSignal.timeout(TIME_LIMIT);
    let bytes: Uint8Array;
    try {
      bytes = await channel.read(signal);
    } catch (error) {
      if (signal.aborted) return { ...before, fault: `it did not arrive within ${TIME_LIMIT / MINUTE} minutes` };
      if (error instanceof WordedError) return { ...before, fault: error.message };
      throw error;
    }
    if (lastBytes && Buffer.compare(bytes, lastBytes) === 0) return { ...before, fault: undefined };
    const { readings, fault } = await read(bytes);
    if (!readings) return { ...before, fault };
    lastBytes = bytes;
    return { readings, made: readings[0]?.made ?? clock() };
  }

  function begin(): Attempt {
    const started = performance.now();
    const patience = standIn() ? WORTH_WAITING : PATIENCE;
    const isInVain = last && last.took > patience && since(last.ended) < KNOWN_AS_SLOW_FOR;
    const outcome = hear(last?.heard)
      .then((heard) => {
        last = { heard, ended: clock(), took: performance.now() - started };
        return heard;
      })
      .finally(() => {
        begun.isOver = true;
      });
    const waited = new Promise<void>((resolve) => setTimeout(resolve, isInVain ? 0 : patience).unref());
    const begun = { at: clock(), outcome, waited, isOver: false };
    return begun;
  }

  const meanwhile = (): Heard =>
    standIn() ?? { ...last?.heard, fault: last?.heard.fault ?? "it is slow, and still on its way" };

  return {
    listen() {
      if (!attempt || (attempt.isOver && since(attempt.at) >= REREAD_AFTER)) attempt = begin();
      return attempt.isOver ? attempt.outcome : Promise.race([attempt.outcome, attempt.waited.then(meanwhile)]);
    },
    last: () => last?.heard,
  };
}
