import { randomUUID } from "node:crypto";
import type { Admission, Admissions } from "../../mcp/server/call-tool.ts";
import type { ToolDispatcher } from "../../mcp/server/dispatcher.ts";
import { MINUTE } from "../../model/time.ts";
import { type Cache, unlessAway } from "../../ports/cache.ts";
import type { RateLimiter } from "../../ports/rate-limiter.ts";
import type { Grant } from "./access-control.ts";
import { useOfMethod, useOfTool } from "./allowances.ts";
import { digest } from "./digest.ts";
import type { Refusal } from "./refusal.ts";

interface RoundTripParts {
  cache(): Promise<Cache>;
  rateLimiter(): Promise<RateLimiter>;
}

export interface AdmitterParts extends RoundTripParts {
  dispatcher: Pick<ToolDispatcher, "find">;
}

interface Admitted {
  admissions: Admissions;
  /** Of the tool calls that will fail, the one with the longest wait. */
  refusal?: Refusal;
}

/**
 * Gives the function that judges the messages of one request. It runs before any of them does, as a stream's headers
 * leave before its answers. A tool call over its limit goes on, to fail where the model can read why; any other
 * refusal is thrown, and holds for the whole request.
 */
export function messageAdmitter(parts: AdmitterParts) {
  const trips = roundTrips(parts);

  return async (messages: unknown[], grant: Grant): Promise<Admitted> => {
    const uses = messages.map((message) => {
      const { id, method, params } = Object(message);
      const tool = method === "tools/call" ? parts.dispatcher.find(params?.name) : undefined;
      return { id, params, isTool: tool !== undefined, use: tool ? useOfTool(tool) : useOfMethod(method, params?.uri) };
    });
    for (const { use } of uses) grant.permit(use);

    const admissions = new Map<unknown, Admission>();
    const refusals: Refusal[] = [];
    for (const { id, params, isTool, use } of uses) {
      const call = { caller: grant.caller, name: params?.name, args: params?.arguments };
      const answers = isTool && params.requestState !== undefined ? await trips.redeem(call) : 0;
      const refusal = answers > 0 ? undefined : await grant.count(use);
      if (refusal && !isTool) throw refusal;
      if (refusal) refusals.push(refusal);
      // A batch may repeat an id, and must not shed a refusal by it.
      if (isTool && !admissions.get(id)?.refusal)
        admissions.set(id, { refusal, expectAnswer: () => trips.expect(call, answers) });
    }
    return { admissions, refusal: refusals.sort((a, b) => waitOf(b) - waitOf(a))[0] };
  };
}

const waitOf = ({ headers }: Refusal): number => Number(headers["retry-after"]);

/** From, to, and which of several places each of them is. */
const FREE_ANSWERS = 4;
const THINKING_TIME = 10 * MINUTE;

interface Note {
  id: string;
  answers: number;
}

interface ToolCall {
  caller: string;
  name: unknown;
  args: unknown;
}

/**
 * A 2026 client brings the person's answer by making the whole call again, which should not count twice. Its word that
 * it was asked is not enough: we note each question, and the note is good once, for that caller and those arguments.
 * While the store is away, an answer counts as a call.
 */
function roundTrips({ cache, rateLimiter }: RoundTripParts) {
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
