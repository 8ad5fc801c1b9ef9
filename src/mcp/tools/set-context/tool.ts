import * as z from "zod/v4";
import { CONTEXT_FIELDS } from "../../../model/saved-context.ts";
import { defineTool } from "../../server/tool.ts";
import { flag, language, passes, text } from "../shared-arguments.ts";
import { Context } from "./schema.ts";

export const setContext = defineTool({
  name: "set_context",
  title: "Remember places and preferences",
  description:
    "Saves places and preferences for later calls. home, work and here then work as places. " +
    "No arguments: shows them.",
  annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  input: z.object({
    home: text("A place"),
    work: text("A place"),
    here: text("Current place; lasts 1 hour"),
    origin: text("Default from"),
    destination: text("Default to"),
    wheelchair: flag("Needs access"),
    bike: flag("Takes a bike"),
    passes,
    language,
    clear: z
      .array(z.enum([...CONTEXT_FIELDS, "all"]))
      .max(20)
      .optional(),
  }),
  output: z.object({ context: Context, remembered: z.boolean() }),
  run: (args, travel, context) => travel.setContext(args, context),
  presenter: async () => (await import("./reply.ts")).presentContext,
});
