import { randomUUID } from "node:crypto";
import { MINUTE } from "../../model/time.ts";
import { type Cache, unlessAway } from "../../ports/cache.ts";
import type { RateLimiter } from "../../ports/rate-limiter.ts";
import { digest } from "./digest.ts";

/** From, to, and which of several places each of them is. */
const FREE_ANSWERS = 4;
const THINKING_TIME = 10 * MINUTE;

export interface RoundTripParts {
  cache(): Promise<Cache>;
  rateLimiter(): Promise<RateLimiter>;
}

interface Note {
  id: string;
  answers: number;
}

export interface ToolCall {
  caller: string;
  name: unknown;
  args: unknown;
}

/**
 * A 2026 client brings the person's answer by making the whole call again, which should not count twice. Its word that
 * it was asked is not enough: we note each question, and the note is good once, for that caller and those arguments.
 * While the store is away, an answer counts as a call.
 */
export function roundTrips({ cache, rateLimiter }: RoundTripParts) {
  const keyOf = ({ caller, name, args }: ToolCall) => `asked:1:${digest(caller, name, args)}`;

  return {
    /** `answers` is how many this call has brought for free so far. */
    async expect(call: ToolCall, answers: number): Promise<void> {
      if (answers >= FREE_ANSWERS) return;
      const note: Note = { id: randomUUID(), answers: answers + 1 };
      await (await cache()).shared.set(keyOf(call), note, THINKING_TIME).catch(unlessAway);
    },

    /** Which free answer this is, or 0 if none was expected. */
    async redeem(call: ToolCall): Promise<number> {
      const note = await (await cache()).shared.get<Note>(keyOf(call)).catch(unlessAway);
      if (!note) return 0;
      const wait = await (await rateLimiter()).take(`answer:${note.id}`, { uses: 1, windowMs: THINKING_TIME });
      return wait === 0 ? note.answers : 0;
    },
  };
}
