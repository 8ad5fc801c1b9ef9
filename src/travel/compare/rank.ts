import { isPossible, type OfferedJourney } from "../../model/connection.ts";
import type { Place } from "../../model/place.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Reply } from "../../ports/reply.ts";
import type { JourneyFilters } from "../../ports/source.ts";
import { plan } from "../plan/plan.ts";
import type { Ports } from "../ports.ts";
import { type ByCriterion, type Scoring, score } from "./scores.ts";

export interface RankQuestion extends JourneyFilters {
  from: string;
  to: string;
  time?: string;
  /** Only their proportions matter. */
  weights: ByCriterion;
}

export interface RankReply extends Reply, Scoring<OfferedJourney> {
  from: Place;
  to: Place;
}

const CANDIDATES = 6;

/** The next few journeys that can be made, best first by what matters to the traveller. */
export async function rank(
  { weights, ...question }: RankQuestion,
  ports: Ports,
  context: UserContext,
): Promise<RankReply> {
  const { journeys, from, to, time, now, zone, credits, notes } = await plan(
    { ...question, limit: CANDIDATES },
    ports,
    context,
  );
  const possible = journeys.filter(isPossible);
  const broken = journeys.length - possible.length;
  if (broken > 0) notes.push(`Left out, since a ride is cancelled or a change is missed: ${broken} of those found.`);
  return { now, zone, from, to, ...score(possible, weights, time), credits, notes };
}
