import type { Tool as ToolListing } from "@modelcontextprotocol/server";
import type { Shop } from "../booking/shop/questions.ts";
import { type ErrorCode, PerronError } from "../core/errors.ts";
import type { Inquiry } from "../core/inquiry.ts";
import type { Log } from "../core/log.ts";
import { quoted } from "../core/text.ts";
import type { Travel } from "../travel/questions.ts";
import { type Answers, type Dialogs, Unanswered, type WaysToAsk, waysToAsk } from "./answers.ts";
import { withDeadline } from "./deadline.ts";
import type { Setting, Tool, ToolReply } from "./tool.ts";
import { BOOKING_TOOLS, TOOLS } from "./tools/index.ts";

export interface Failure {
  code: ErrorCode;
  /** "What happened. What to do next." */
  message: string;
  retryable: boolean;
  traceId: string;
}

export type Outcome = ({ ok: true } & ToolReply) | { ok: false; error: Failure };

/** The call cannot go on until the person has been asked. Make it again, with their answer under `key`. */
export interface Pause {
  key: string;
  inquiry: Inquiry;
}

export interface CallOptions {
  signal: AbortSignal;
  progress?: (step: string) => void;
  user?: string;
  subject?: string;
  /** Throws if this caller may not make the call: for want of a scope, or over a limit. */
  admit?(tool: string): Promise<void>;
}

/** The one way to call a tool, whichever surface the call came in by. */
export interface Toolbox {
  readonly listing: ToolListing[];
  /** Some of its tools change a booking. */
  readonly sells: boolean;
  /** Never rejects. */
  call(name: string, args: unknown, options: CallOptions): Promise<Outcome>;
  /**
   * For a surface that can ask the person. Their answers come apart from the arguments, where the model cannot write.
   * Each run has a deadline of its own, so their thinking time is not counted.
   */
  callAsking(
    name: string,
    args: unknown,
    options: CallOptions,
    answers: Answers,
    dialogs: Dialogs,
  ): Promise<Outcome | Pause>;
}

export interface ToolboxParts {
  /** Called for each question and never at start, so it should keep what it has loaded. */
  travel: () => Promise<Travel>;
  /** Likewise. Without it, no booking tool is listed. */
  shop?: () => Promise<Shop>;
  log: Log;
  demo: boolean;
}

/** Failures that say something about the network, and so would mislead if the network is invented. */
const ABOUT_THE_DATA: readonly ErrorCode[] = ["PLACE_NOT_FOUND", "AMBIGUOUS_PLACE", "NOT_COVERED", "NOT_FOUND"];

/** Failures to plan that a seller with its own places and trains need not share. */
const BEYOND_THE_TIMETABLE: readonly ErrorCode[] = ["PLACE_NOT_FOUND", "NOT_COVERED"];
const TRY_SELLERS = " A seller may have trains of its own there: call get_offers with `from` and `to`.";

export function createToolbox({ travel, shop, log, demo }: ToolboxParts): Toolbox {
  const tools = [...over(travel, TOOLS), ...(shop ? over(shop, BOOKING_TOOLS) : [])];
  const listing = tools.map((tool) => tool.listing);

  /** Rejects only with what `asking` throws. */
  async function call(name: string, args: unknown, options: CallOptions, asking?: WaysToAsk): Promise<Outcome> {
    const { signal, progress, user, subject } = options;
    const tool = tools.find((candidate) => candidate.listing.name === name);
    const traceId = crypto.randomUUID().replaceAll("-", "");
    const started = performance.now();
    const fields = (outcome: string) => ({
      tool: tool ? name : "unknown",
      traceId,
      outcome,
      ms: Math.round(performance.now() - started),
    });

    try {
      if (!tool) throw unknownTool(name, listing);
      await options.admit?.(name);
      const reply = await withDeadline(signal, (signal, deadline) =>
        tool.run(args, {
          demo,
          signal,
          deadline,
          user,
          subject,
          ...asking,
          progress: (step) => signal.aborted || progress?.(step),
        }),
      );
      log.info(fields("ok"), "tool call");
      return { ok: true, ...reply };
    } catch (error) {
      if (error instanceof Unanswered) {
        log.info(fields("asking"), "tool call");
        throw error;
      }
      if (error instanceof PerronError) {
        const { code, retryable } = error;
        log.info(fields(signal.aborted ? "cancelled" : code), "tool call");
        const pointer = shop && name === "plan_journey" && BEYOND_THE_TIMETABLE.includes(code) ? TRY_SELLERS : "";
        const caveat = demo && ABOUT_THE_DATA.includes(code) ? " This is demo data: a small invented timetable." : "";
        return { ok: false, error: { code, message: error.message + pointer + caveat, retryable, traceId } };
      }
      log.error({ ...fields("INTERNAL_ERROR"), stack: stackWithoutMessage(error) }, "tool call");
      const message = `Perron failed through a fault of its own. Report trace id ${traceId} to whoever runs it.`;
      return { ok: false, error: { code: "INTERNAL_ERROR", message, retryable: false, traceId } };
    }
  }

  const callAsking: Toolbox["callAsking"] = (name, args, options, answers, dialogs) =>
    call(name, args, options, waysToAsk(answers, dialogs)).catch(({ key, inquiry }: Unanswered) => ({ key, inquiry }));

  return { listing, sells: shop !== undefined, call, callAsking };
}

const over = <UseCases>(useCases: () => Promise<UseCases>, tools: readonly Tool<UseCases>[]) =>
  tools.map(({ listing, run }) => ({
    listing,
    run: (args: unknown, setting: Setting) => run(args, useCases, setting),
  }));

export const failureText = ({ code, message }: Failure): string => `${code}: ${message}`;

function unknownTool(name: string, listing: ToolListing[]): PerronError {
  const names = listing.map((tool) => tool.name).join(", ");
  return new PerronError("NOT_FOUND", `There is no tool ${quoted(name, 40)}. Call one of ${names}.`);
}

/** A library's message may repeat what it was given: an argument, an answer or a saved place, and so where someone lives. */
function stackWithoutMessage(error: unknown): string {
  if (!(error instanceof Error)) return `A ${typeof error} was thrown`;
  const frames = (error.stack ?? "").replace(error.message, "").match(/^ +at .*$/gm) ?? [];
  const code = "code" in error && /^[A-Z_]+$/.test(String(error.code)) ? ` (${error.code})` : "";
  return [error.name + code, ...frames].join("\n");
}
