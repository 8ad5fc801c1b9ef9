import * as z from "zod/v4";
import type { UserContext } from "../../../ports/context.ts";
import type { Reply } from "../../../ports/reply.ts";
import type { Travel } from "../../../travel/travel.ts";
import type { ToolReply } from "../../server/presentation.ts";
import { type Declaration, type Failure, READ_ONLY, type Tool, type ToolContext } from "../../server/tool.ts";
import { jsonReply, Provenance, translate } from "../translation.ts";
import { DRESDEN } from "./user-context.ts";
import { reworded } from "./wording.ts";

/** A reply's own fields, and what there is to say about them beyond the use case's notes. */
export type Presented<Output extends z.ZodObject> = z.output<Output> & { notes?: string[] };

interface Definition<Input extends z.ZodObject, Answer> extends Omit<Declaration<Input>, "kind" | "annotations"> {
  run(args: z.output<Input>, travel: Travel, context: UserContext): Promise<Answer>;
}

interface RecordTool<Input extends z.ZodObject, Output extends z.ZodObject, Answer> extends Definition<Input, Answer> {
  output: Output;
  /** Loaded on first use, as the zone library and the projection are no part of the start-up. */
  presenter(): Promise<(answer: Answer) => Presented<Output>>;
}

export const NO_ARGUMENTS = z.object({});

/** For what needs no source. */
export const SELF_CONTAINED = { ...READ_ONLY, openWorldHint: false };

export const sentence = (message: string): ToolReply => ({ text: message, structured: { message } });

export const failed = ({ code, message }: Failure): ToolReply => ({
  text: reworded(message),
  structured: { code, message: reworded(message) },
});

const inDresden = ({ demo: _demo, ...context }: ToolContext): UserContext => ({ ...context, presumedAt: DRESDEN });

/** Answers with JSON. */
export const recordTool = <Input extends z.ZodObject, Output extends z.ZodObject, Answer extends Reply>(
  tool: RecordTool<Input, Output, Answer>,
): Tool =>
  translate({
    ...tool,
    kind: "travel",
    annotations: READ_ONLY,
    output: tool.output.extend(Provenance.shape),
    failed,
    async run(args, { travel }, context) {
      const [answer, present, { shapeProvenance }] = await Promise.all([
        travel().then((useCases) => tool.run(args, useCases, inDresden(context))),
        tool.presenter(),
        import("../../shapes/provenance.ts"),
      ]);
      const fields = present(answer);
      const notes = [...answer.notes, ...(fields.notes ?? [])].map(reworded);
      return jsonReply({ ...fields, ...shapeProvenance({ notes, credits: answer.credits }, context.demo) });
    },
  });

/** Changes the context, and says in a sentence what it did. */
export const contextTool = <Input extends z.ZodObject>(tool: Definition<Input, string>): Tool =>
  translate({
    ...tool,
    kind: "travel",
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
    failed,
    async run(args, { travel }, context) {
      const said = reworded(await tool.run(args, await travel(), inDresden(context)));
      return sentence(context.demo ? `${said} This is demo data: a small invented timetable.` : said);
    },
  });

export const words = (description: string) => z.string().max(200).describe(description);
