import type { Ride } from "../../../model/journey.ts";
import type { JourneyFilters, PlanQuery } from "../../../ports/source.ts";
import { motsFor } from "./modes.ts";

/** The filters as far as a request can hold them. */
export function settingsFor({ from, to, modes, maxTransfers = Infinity, wheelchair }: PlanQuery) {
  return {
    includeAlternativeStops: true,
    standardSettings: {
      walkingSpeed: "Normal",
      footpathToStop: from.kind === "stop" && to.kind === "stop" ? 5 : 15,
      maxChanges: ["None", "One", "Two"][maxTransfers] ?? "Unlimited",
      mot: motsFor(modes),
    },
    // "High" is a wheelchair without help.
    mobilitySettings: wheelchair ? { mobilityRestriction: "High" } : undefined,
  };
}

/** Whoever asks about access is told that it is unknown, and not left to assume. */
export function markUnknownAccess(rides: readonly Ride[], { wheelchair, bike }: JourneyFilters): void {
  for (const ride of rides) {
    if (wheelchair) ride.wheelchair ??= "unknown";
    if (bike) ride.bike ??= "unknown";
  }
}

export const filterNotes = ({ bike, minTransferMinutes }: JourneyFilters) => [
  bike && "VVO cannot search for rides that take a bike. Those known not to were left out.",
  Boolean(minTransferMinutes) &&
    "VVO cannot search with a minimum time to change. Journeys with less were left out, and others may exist.",
];
