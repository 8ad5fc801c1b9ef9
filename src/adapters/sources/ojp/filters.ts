import type { Leg } from "../../../model/journey.ts";
import type { JourneyFilters } from "../../../ports/source.ts";
import { SHORTEST_CHANGE_MINUTES } from "./requests.ts";

/** What was asked about is answered for every ride, if only with "unknown". */
export function withAccess(leg: Leg, { wheelchair, bike }: JourneyFilters): Leg {
  if (leg.kind === "walk") return leg;
  return {
    ...leg,
    wheelchair: leg.wheelchair ?? (wheelchair ? "unknown" : undefined),
    bike: leg.bike ?? (bike ? "unknown" : undefined),
  };
}

export function filterNotes({ minTransferMinutes = 0 }: JourneyFilters, dropped: boolean): string[] {
  const notes: string[] = [];
  if (minTransferMinutes > SHORTEST_CHANGE_MINUTES)
    notes.push(
      "OJP can only add to its own change times, so a journey with just enough time to change may be missing.",
    );
  if (dropped) notes.push("Some of OJP's journeys broke the filters and are left out; slower ones that fit may exist.");
  return notes;
}
