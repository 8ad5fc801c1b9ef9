import * as z from "zod/v4";
import type { Spellings, Vocabulary } from "../notices/names.ts";
import { namesFor } from "../notices/names.ts";
import { readArguments } from "../server/arguments.ts";
import type { ToolReply } from "../server/presentation.ts";
import { type Declaration, listingOf, type Tool, type ToolContext, type UseCases } from "../server/tool.ts";

interface Translation<Input extends z.ZodObject>
  extends Declaration<Input>,
    Pick<Tool, "aliases" | "steps" | "failed"> {
  /** Absent where the reply is a sentence. */
  output?: z.ZodObject;
  /** What its profile calls the tools. */
  vocabulary: Vocabulary;
  /** Of its arguments, where the use cases call them something else. */
  spellings?: Spellings;
  run(args: z.output<Input>, useCases: UseCases, context: ToolContext): Promise<ToolReply>;
}

/** What `shapeProvenance` adds to a reply. */
export const Provenance = z.object({
  demo: z.boolean().optional(),
  notes: z.array(z.string()).optional(),
  sources: z.array(z.object({ name: z.string(), attribution: z.string() })),
});

/** A tool of another server, over our use cases. Its arguments are read as leniently as those of our own tools. */
export function translate<Input extends z.ZodObject>(translation: Translation<Input>): Tool {
  const { name, kind, input, output, aliases, steps, failed, vocabulary, spellings } = translation;
  const listing = listingOf(translation, output);
  return {
    name,
    kind,
    aliases,
    steps,
    failed,
    listing,
    names: namesFor(vocabulary, spellings, Object.keys(input.shape)),
    call: async (raw, useCases, context) =>
      translation.run(readArguments(raw, input, listing.inputSchema), useCases, context),
  };
}

/** As all three servers answer: JSON in one text block. Fields that are undefined are left out. */
export function jsonReply(fields: object): ToolReply {
  const text = JSON.stringify(fields);
  return { text, structured: JSON.parse(text) };
}
