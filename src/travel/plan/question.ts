import type { OfferedJourney } from "../../model/connection.ts";
import type { Place } from "../../model/place.ts";
import type { Instant } from "../../model/time.ts";
import type { Paged, Reply, Shortenable } from "../../ports/reply.ts";
import type { JourneyFilters, Via } from "../../ports/source.ts";

export const JOURNEY_ORDERS = ["departure", "arrival", "duration", "transfers"] as const;
export type JourneyOrder = (typeof JOURNEY_ORDERS)[number];

export interface PlanQuestion extends JourneyFilters {
  from?: string;
  to?: string;
  time?: string;
  arriveBy?: string;
  /** A day alone begins at midnight, and not with its daytime. */
  wholeDay?: boolean;
  via?: string;
  stayMinutes?: number;
  sort?: JourneyOrder;
  limit?: number;
  /** Carries the places, time and filters of the page before. */
  cursor?: string;
}

export interface PlanReply extends Reply, Paged, Shortenable<PlanReply> {
  from: Place;
  to: Place;
  via?: Via;
  /** As understood: the earliest departure, or with `arriveBy` the latest arrival. */
  time: Instant;
  arriveBy: boolean;
  journeys: OfferedJourney[];
}
