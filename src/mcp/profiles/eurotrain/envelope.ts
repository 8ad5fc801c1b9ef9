import { plainText } from "../../../lib/text.ts";
import { currentTrace } from "../../../lib/trace.ts";
import type { Reply } from "../../../ports/reply.ts";
import type { Note } from "../../notices/say.ts";
import { worded } from "../../notices/say.ts";
import type { ToolReply } from "../../server/presentation.ts";
import type { ToolContext } from "../../server/tool.ts";
import { shapeProvenance } from "../../shapes/provenance.ts";
import { jsonReply } from "../translation.ts";
import { MAX_TRACE_LENGTH } from "./ids.ts";
import type { Words } from "./locale.ts";
import { inLanguage } from "./notes.ts";

/** The caller's own, which may be anything, or else ours. */
export function traceIdOf(given: unknown, ours = currentTrace()?.id): string | undefined {
  const isText = typeof given === "string" || typeof given === "number";
  return (isText && plainText(String(given), MAX_TRACE_LENGTH)) || ours;
}

/** A tool's own part of a reply. */
export interface Content extends Pick<Reply, "credits"> {
  notes: Note[];
  fields: object;
  words: Words;
}

export function succeeded(content: Content, traceId: string | undefined, { demo, names }: ToolContext): ToolReply {
  const { fields, words, credits } = content;
  const notes = content.notes.map((note) => inLanguage(note, words));
  const reply = {
    success: true,
    ...fields,
    ...shapeProvenance({ notes, credits }, demo),
    trace_id: traceIdOf(traceId),
  };
  return jsonReply(worded(reply, names));
}
