import type { Message } from "../../formats/gtfs-realtime/message.ts";
import { type Clock, type Instant, SECOND } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { LiveChannel } from "../catalogue.ts";

const REREAD_AFTER = 30 * SECOND;
/** A question has ten seconds in all, and the timetable is always there to fall back on. */
const PATIENCE = 3 * SECOND;

export interface Heard {
  /** The last message that could be read, which stays the same object while the publisher sends the same bytes. */
  message?: Message;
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

export function listenerOn(channel: LiveChannel, clock: Clock): Listener {
  let attempt: { at: Instant; outcome: Promise<Heard> } | undefined;
  let heard: Heard | undefined;
  let lastBytes: Uint8Array | undefined;

  async function read(): Promise<Heard> {
    // The caller's own signal is not passed on: everyone who asks meanwhile waits for this one request.
    const signal = AbortSignal.timeout(PATIENCE);
    try {
      const bytes = await channel.read(signal);
      if (lastBytes && Buffer.compare(bytes, lastBytes) === 0) return { ...heard, fault: undefined };
      const { decodeMessage } = await import("../../formats/gtfs-realtime/message.ts");
      const message = decodeMessage(bytes);
      if (!message) return { ...heard, fault: "it is not a whole GTFS-Realtime message" };
      if (message.isDifferential) return { ...heard, fault: "it sends differences, not the full data set" };
      lastBytes = bytes;
      return { message, made: message.made ?? clock() };
    } catch (error) {
      if (signal.aborted) return { ...heard, fault: `it did not answer within ${PATIENCE / SECOND} seconds` };
      if (error instanceof WordedError) return { ...heard, fault: error.message };
      throw error;
    }
  }

  async function remember(): Promise<Heard> {
    heard = await read();
    return heard;
  }

  return {
    listen() {
      if (!attempt || Math.abs(clock() - attempt.at) >= REREAD_AFTER) attempt = { at: clock(), outcome: remember() };
      return attempt.outcome;
    },
    last: () => heard,
  };
}
