import { quoted } from "../../lib/text.ts";
import type { Notice } from "../../model/notice.ts";
import { isoTime } from "../../model/time.ts";
import type { Paged, Reply } from "../../ports/reply.ts";
import { OWN_NAMES } from "../notices/names.ts";
import { noteTexts, worded } from "../notices/say.ts";
import { MAX_CREDIT_LENGTH, shapeProvenance } from "../shapes/provenance.ts";
import { dateTimeText } from "../text/times.ts";
import { joined } from "../text/words.ts";
import { notesIn } from "../views/meta.ts";
import type { Presentation, ToolReply } from "./presentation.ts";

const DEMO = "DEMO DATA: this timetable is invented. Do not travel by it.";

/** Adds what every reply has to both the text and the structure, since a client may show the model only one. */
export function enveloped(
  presentation: Presentation<object>,
  reply: Reply & Paged,
  demo: boolean,
  names = OWN_NAMES,
): ToolReply {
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
    ...noteTexts(allNotes, names).map((note) => `Note: ${note}`),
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
    structured: worded(structured, names),
    viewMeta: { ...presentation.viewMeta, "perron/notices": Object.fromEntries(notesIn<Notice>(structured)) },
  };
}
