import { randomUUID } from "node:crypto";
import type { Cache } from "../../core/cache.ts";
import type { Tally } from "../../core/tally.ts";
import { MINUTE } from "../../core/time.ts";
import { digest } from "./digest.ts";

/** From, to, and which of several places each of them is. */
const FREE_ANSWERS = 4;
const THINKING_TIME = 10 * MINUTE;

export interface RoundTripParts {
  cache(): Promise<Cache>;
  tally(): Promise<Tally>;
}

export interface Call {
  caller: string;
  name: unknown;
  args: unknown;
}

/**
 * A 2026 client brings the person's answer by making the whole call again, which should not count twice. Its word that
 * it was asked is not enough: we note each question, and the note is good once, for that caller and those arguments.
 */
export function roundTrips({ cache, tally }: RoundTripParts) {
  const keyOf = ({ caller, name, args }: Call) => `asked:1:${digest(caller, name, args)}`;

  return {
    /** `answers` is how many this call has brought for free so far. */
    async expect(call: Call, answers: number): Promise<void> {
      if (answers >= FREE_ANSWERS) return;
      await (await cache()).set(keyOf(call), { id: randomUUID(), answers: answers + 1 }, THINKING_TIME);
    },

    /** Which free answer this is, or 0 if none was expected. */
    async redeem(call: Call): Promise<number> {
      const note = await (await cache()).get<{ id: string; answers: number }>(keyOf(call));
      if (!note) return 0;
      const wait = await (await tally()).take(`answer:${note.id}`, { uses: 1, windowMs: THINKING_TIME });
      return wait === 0 ? note.answers : 0;
    },
  };
}
