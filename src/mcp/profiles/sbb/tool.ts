import * as z from "zod/v4";
import { snakeCase } from "../../../lib/text.ts";
import type { ErrorCode } from "../../../model/errors.ts";
import type { UserContext } from "../../../ports/context.ts";
import type { Reply } from "../../../ports/reply.ts";
import type { Travel } from "../../../travel/travel.ts";
import type { Spellings } from "../../notices/names.ts";
import type { Note, Unworded } from "../../notices/say.ts";
import type { ToolReply } from "../../server/presentation.ts";
import { type Declaration, type Failure, READ_ONLY, type Tool } from "../../server/tool.ts";
import { Envelope } from "../../shapes/schemas.ts";
import { jsonReply, translate } from "../translation.ts";
import { SBB_VOCABULARY } from "./vocabulary.ts";

interface Definition<Input extends z.ZodObject, Output extends z.ZodObject, Answer>
  extends Omit<Declaration<Input>, "kind" | "annotations"> {
  output: Output;
  /** Of its arguments, where the use cases call them something else. */
  spellings?: Spellings;
  /** The list that is cut if the reply is too long. */
  rows?: keyof z.output<Output> & string;
  /** Progress to report after the use case's own. With them, `steps` is the number in all. */
  progress?: { steps: number; processing: string; done: string };
  run(args: z.output<Input>, travel: Travel, context: UserContext): Promise<Answer>;
  /** Loaded on first use, since showing a time needs the zone library and `tools/list` does not. */
  presenter(): Promise<
    (answer: Answer, args: z.output<Input>) => Unworded<z.output<Output>, Note> & { notes?: Note[] }
  >;
}

const Shared = Envelope.omit({ now: true }).extend({ truncated: z.boolean().optional() });

/** Adds what the family's journey tools share: the gateway's names, the error form, provenance and the size cap. */
export function journeyTool<Input extends z.ZodObject, Output extends z.ZodObject, Answer extends Reply>(
  definition: Definition<Input, Output, Answer>,
): Tool {
  const { name, title, description, input, output, spellings, rows, progress } = definition;
  return translate({
    name,
    title,
    description,
    input,
    kind: "travel",
    annotations: READ_ONLY,
    output: output.extend(Shared.shape),
    aliases: [`journey__${snakeCase(name)}`, `journey__${name}`],
    steps: progress?.steps,
    vocabulary: SBB_VOCABULARY,
    spellings,
    failed,
    async run(args, { travel }, { demo, names, ...context }) {
      const [useCases, present, { shapeProvenance }, { worded }] = await Promise.all([
        travel(),
        definition.presenter(),
        import("../../shapes/provenance.ts"),
        import("../../notices/say.ts"),
      ]);
      const answer = await definition.run(args, useCases, context);
      if (progress) context.progress?.(progress.processing);
      const fields = present(answer, args);
      const notes: Note[] = [...answer.notes, ...(fields.notes ?? [])];
      const reply = jsonReply(
        capped(worded({ ...fields, ...shapeProvenance({ credits: answer.credits, notes }, demo) }, names), rows),
      );
      if (progress) context.progress?.(progress.done);
      return reply;
    },
  });
}

const CODES: Record<ErrorCode, string> = {
  INVALID_INPUT: "INVALID_INPUT",
  AMBIGUOUS_PLACE: "INVALID_INPUT",
  NOT_REFUNDABLE: "INVALID_INPUT",
  PLACE_NOT_FOUND: "INVALID_INPUT",
  NOT_COVERED: "NOT_FOUND",
  NOT_FOUND: "NOT_FOUND",
  OFFER_NOT_FOUND: "NOT_FOUND",
  OFFER_EXPIRED: "NOT_FOUND",
  SESSION_EXPIRED: "NOT_FOUND",
  BOOKING_NOT_FOUND: "NOT_FOUND",
  QUOTE_EXPIRED: "NOT_FOUND",
  UNAUTHORIZED: "UNAUTHORIZED",
  RATE_LIMIT_EXCEEDED: "RATE_LIMITED",
  SERVICE_UNAVAILABLE: "SERVICE_UNAVAILABLE",
  INTERNAL_ERROR: "INTERNAL_ERROR",
};

/** The family has fewer codes than we do, so ours is kept in `details`. */
export const failed = ({ code, message, retryable, traceId }: Failure): ToolReply =>
  jsonReply({ error: message, details: `${code}, trace id ${traceId}`, code: CODES[code], message, retryable });

export const MAX_REPLY_BYTES = 200_000;

type Fields = Record<string, unknown> & { notes?: string[] };

const fits = (fields: Fields): boolean => Buffer.byteLength(JSON.stringify(fields)) <= MAX_REPLY_BYTES;

/** Drops whole rows from the end of the list named, until the reply fits. */
export function capped(fields: Fields, list: string | undefined): Fields {
  const rows = list && fields[list];
  if (!Array.isArray(rows) || !list) return fields;
  let reply = fields;
  for (let count = rows.length - 1; count >= 0 && !fits(reply); count--) {
    const note = `Cut to ${count} of ${rows.length} to stay under ${MAX_REPLY_BYTES / 1000} KB. Ask for fewer, or less detail.`;
    // The cursor would lead past the rows that were dropped.
    const { pagingCursor: _cursor, notes = [], ...others } = fields;
    reply = { ...others, [list]: rows.slice(0, count), truncated: true, notes: [...notes, note] };
  }
  return reply;
}
