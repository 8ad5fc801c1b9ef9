import { plainText } from "../../lib/text.ts";
import type { LiveStatus, SourceStatus } from "../../ports/source.ts";
import { optionalTime } from "../shapes/fields.ts";

const MAX_SENTENCE_LENGTH = 600;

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
