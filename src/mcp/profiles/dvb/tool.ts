import * as z from "zod/v4";
import type { UserContext } from "../../../ports/context.ts";
import type { Reply } from "../../../ports/reply.ts";
import type { Travel } from "../../../travel/travel.ts";
import type { Note, Unworded } from "../../notices/say.ts";
import type { ToolReply } from "../../server/presentation.ts";
import { type Declaration, type Failure, READ_ONLY, type Tool, type ToolContext } from "../../server/tool.ts";
import { jsonReply, Provenance, translate } from "../translation.ts";
import { DRESDEN } from "./user-context.ts";
import { DVB_SPELLINGS, DVB_VOCABULARY } from "./vocabulary.ts";

/** A reply's own fields, and what there is to say about them beyond the use case's notes. */
export type Presented<Output extends z.ZodObject> = Unworded<z.output<Output>, Note> & { notes?: Note[] };

interface Definition<Input extends z.ZodObject, Answer> extends Omit<Declaration<Input>, "kind" | "annotations"> {
  run(args: z.output<Input>, travel: Travel, context: UserContext): Promise<Answer>;
}

interface RecordTool<Input extends z.ZodObject, Output extends z.ZodObject, Answer> extends Definition<Input, Answer> {
  output: Output;
  /** Notes on the arguments that only this profile has. */
  remarks?(args: z.output<Input>): (string | false)[];
  /** Loaded on first use, as the zone library and the projection are no part of the start-up. */
  presenter(): Promise<(answer: Answer) => Presented<Output>>;
}

export const NO_ARGUMENTS = z.object({});

/** For what needs no source. */
export const SELF_CONTAINED = { ...READ_ONLY, openWorldHint: false };

export const sentence = (message: string): ToolReply => ({ text: message, structured: { message } });

/** What all its tools share. */
export const COMMON = {
  kind: "travel",
  vocabulary: DVB_VOCABULARY,
  spellings: DVB_SPELLINGS,
  failed: ({ code, message }: Failure): ToolReply => ({ text: message, structured: { code, message } }),
} as const;

const inDresden = ({ demo: _demo, names: _names, ...context }: ToolContext): UserContext => ({
  ...context,
  presumedAt: DRESDEN,
  // As the original promises.
  storesNothing: true,
});

/** Answers with JSON. */
export const recordTool = <Input extends z.ZodObject, Output extends z.ZodObject, Answer extends Reply>(
  tool: RecordTool<Input, Output, Answer>,
): Tool =>
  translate({
    ...tool,
    ...COMMON,
    annotations: READ_ONLY,
    output: tool.output.extend(Provenance.shape),
    async run(args, { travel }, context) {
      const [answer, present, { shapeProvenance }, { worded }] = await Promise.all([
        travel().then((useCases) => tool.run(args, useCases, inDresden(context))),
        tool.presenter(),
        import("../../shapes/provenance.ts"),
        import("../../notices/say.ts"),
      ]);
      const fields = present(answer);
      const remarks = tool.remarks?.(args).filter((remark) => remark !== false) ?? [];
      const notes = [...remarks, ...answer.notes, ...(fields.notes ?? [])];
      return jsonReply(
        worded({ ...fields, ...shapeProvenance({ notes, credits: answer.credits }, context.demo) }, context.names),
      );
    },
  });

/** Changes the context, and says in a sentence what it did. */
export const contextTool = <Input extends z.ZodObject>(tool: Definition<Input, Note[]>): Tool =>
  translate({
    ...tool,
    ...COMMON,
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
    async run(args, { travel }, context) {
      const [said, { noteTexts }] = await Promise.all([
        tool.run(args, await travel(), inDresden(context)),
        import("../../notices/say.ts"),
      ]);
      const notes: Note[] = context.demo ? [...said, { code: "demo_data" }] : said;
      return sentence(noteTexts(notes, context.names).join(" "));
    },
  });

export const words = (description: string) => z.string().max(200).describe(description);
