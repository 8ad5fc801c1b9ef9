import { plainText } from "../../lib/text.ts";
import type { Reply } from "../../ports/reply.ts";
import type { LiveStatus, SourceStatus } from "../../ports/source.ts";
import { optionalList, optionalTime } from "./fields.ts";

const MAX_NOTE_LENGTH = 600;
export const MAX_CREDIT_LENGTH = 300;

const MAX_SENTENCE_LENGTH = 600;

/** Where a reply comes from and what to know about it, which no profile may leave out. */
export const shapeProvenance = ({ notes, credits }: Pick<Reply, "notes" | "credits">, demo: boolean) => ({
  demo: demo || undefined,
  notes: optionalList(notes.map((note) => plainText(note, MAX_NOTE_LENGTH))),
  sources: credits.map(({ name, attribution }) => ({
    name: plainText(name),
    attribution: plainText(attribution, MAX_CREDIT_LENGTH),
  })),
});

export function shapeSourceStatus({ name, attribution, coverage, problem, live }: SourceStatus) {
  return {
    name: plainText(name),
    attribution: plainText(attribution, MAX_SENTENCE_LENGTH),
    coverage: plainText(coverage, MAX_SENTENCE_LENGTH),
    problem: problem && plainText(problem, MAX_SENTENCE_LENGTH),
    live: live && shapeLive(live),
  };
}

function shapeLive({ state, updated, trips, unknownTrips, alerts }: LiveStatus) {
  return { state, updated: optionalTime(updated, "UTC"), trips, unknown_trips: unknownTrips, alerts };
}
