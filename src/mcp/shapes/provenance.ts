import { plainText } from "../../lib/text.ts";
import type { Reply } from "../../ports/reply.ts";
import { optionalList } from "./fields.ts";

const MAX_NOTE_LENGTH = 600;
export const MAX_CREDIT_LENGTH = 300;

/** Where a reply comes from and what to know about it, which no profile may leave out. */
export const shapeProvenance = ({ notes, credits }: Pick<Reply, "notes" | "credits">, demo: boolean) => ({
  demo: demo || undefined,
  notes: optionalList(notes.map((note) => plainText(note, MAX_NOTE_LENGTH))),
  sources: credits.map(({ name, attribution }) => ({
    name: plainText(name),
    attribution: plainText(attribution, MAX_CREDIT_LENGTH),
  })),
});
