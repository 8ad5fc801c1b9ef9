import { plainText } from "../../lib/text.ts";
import type { Credit } from "../../ports/reply.ts";
import type { LiveStatus, SourceStatus } from "../../ports/source.ts";
import type { Note } from "../notices/say.ts";
import { say } from "../notices/say.ts";
import { optionalList, optionalTime } from "./fields.ts";

export const MAX_CREDIT_LENGTH = 300;

const MAX_SENTENCE_LENGTH = 600;

/** Where a reply comes from and what to know about it, which no profile may leave out. */
export const shapeProvenance = <N extends Note>(
  { notes, credits }: { notes: N[]; credits: Credit[] },
  demo: boolean,
) => ({
  demo: demo || undefined,
  notes: optionalList(notes),
  sources: credits.map(({ name, attribution }) => ({
    name: plainText(name),
    attribution: plainText(attribution, MAX_CREDIT_LENGTH),
  })),
});

export function shapeSourceStatus({ name, attribution, coverage, problems = [], live }: SourceStatus) {
  return {
    name: plainText(name),
    attribution: plainText(attribution, MAX_SENTENCE_LENGTH),
    coverage: plainText(coverage, MAX_SENTENCE_LENGTH),
    problem: plainText(say(problems), MAX_SENTENCE_LENGTH) || undefined,
    live: live && shapeLive(live),
  };
}

function shapeLive({ state, updated, trips, unknownTrips, alerts }: LiveStatus) {
  return { state, updated: optionalTime(updated, "UTC"), trips, unknown_trips: unknownTrips, alerts };
}
