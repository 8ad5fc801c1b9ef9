import { quoted } from "../../lib/text.ts";
import { isoTime } from "../../model/time.ts";
import type { Paged, Reply } from "../../ports/reply.ts";
import { MAX_CREDIT_LENGTH, shapeProvenance } from "../shapes/provenance.ts";
import { dateTimeText } from "../text/times.ts";
import { joined } from "../text/words.ts";
import type { Presentation, ToolReply } from "./presentation.ts";

const DEMO = "DEMO DATA: this timetable is invented. Do not travel by it.";

/** Adds what every reply has to both the text and the structure, since a client may show the model only one. */
export function enveloped(presentation: Presentation<object>, reply: Reply & Paged, demo: boolean): ToolReply {
  const { now, zone, cursor, earlierCursor } = reply;
  const allNotes = [...reply.notes, ...(presentation.notes ?? [])];
  const { notes, sources } = shapeProvenance({ notes: allNotes, credits: reply.credits }, demo);
  const structured = {
    demo: demo || undefined,
    ...presentation.fields,
    notes,
    cursor,
    earlier_cursor: earlierCursor,
    now: isoTime(now, zone),
    sources,
  };
  const credits = sources.map(({ name, attribution }) =>
    joined([quoted(name), attribution && attribution !== name && `(${quoted(attribution, MAX_CREDIT_LENGTH)})`], " "),
  );
  const footer = [
    ...(notes ?? []).map((note) => `Note: ${note}`),
    joined(
      [
        cursor && `${presentation.onward ?? "Later"}: cursor ${cursor}`,
        earlierCursor && `Earlier: cursor ${earlierCursor}`,
      ],
      " | ",
    ),
    joined([`Now: ${dateTimeText(now, zone)}.`, credits.length > 0 && `Data: ${credits.join(", ")}`], " "),
  ];
  return {
    text: joined([demo && DEMO, presentation.lines.join("\n"), joined(footer, "\n")], "\n\n"),
    // Through JSON, so that a field which is not known is absent for every caller and not only on the wire.
    structured: JSON.parse(JSON.stringify(structured)),
  };
}
