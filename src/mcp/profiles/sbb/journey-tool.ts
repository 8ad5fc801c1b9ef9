import * as z from "zod/v4";
import { snakeCase } from "../../../lib/text.ts";
import type { UserContext } from "../../../ports/context.ts";
import type { Reply } from "../../../ports/reply.ts";
import type { Travel } from "../../../travel/travel.ts";
import { type Declaration, READ_ONLY, type Tool } from "../../server/tool.ts";
import { Envelope } from "../../shapes/schemas.ts";
import { jsonReply, translate } from "../translation.ts";
import { capped } from "./cap.ts";
import { failed } from "./failure.ts";
import { reworded, type Spellings } from "./wording.ts";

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
  presenter(): Promise<(answer: Answer, args: z.output<Input>) => z.output<Output> & { notes?: string[] }>;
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
    failed: (failure) => failed({ ...failure, message: reworded(failure.message, spellings) }),
    async run(args, { travel }, { demo, ...context }) {
      const [useCases, present, { shapeProvenance }] = await Promise.all([
        travel(),
        definition.presenter(),
        import("../../shapes/provenance.ts"),
      ]);
      const answer = await definition.run(args, useCases, context);
      if (progress) context.progress?.(progress.processing);
      const fields = present(answer, args);
      const notes = [...answer.notes, ...(fields.notes ?? [])].map((note) => reworded(note, spellings));
      const reply = jsonReply(capped({ ...fields, ...shapeProvenance({ ...answer, notes }, demo) }, rows));
      if (progress) context.progress?.(progress.done);
      return reply;
    },
  });
}
