import type { Journey } from "../../model/journey.ts";
import type { Notice } from "../../model/notice.ts";
import type { Planner } from "../../ports/booking/planner.ts";
import type { UserContext } from "../../ports/context.ts";
import { keyOf } from "./match.ts";

/** Why these journeys, out and back, may not be sold any more, if one has been cancelled. */
export async function cancellationOf(
  journeys: readonly Journey[],
  planner: Planner,
  context: UserContext,
): Promise<Notice | undefined> {
  const way = (await Promise.all(journeys.map((journey) => planner.isCancelled(journey, context)))).indexOf(true);
  return way < 0 ? undefined : { code: "unsaleable", isReturn: way > 0, why: "cancelled" };
}

/** Those that are cancelled. Many fares share a journey, which is looked up once. */
export async function cancelledAmong<J extends Journey>(
  journeys: readonly J[],
  planner: Planner,
  context: UserContext,
) {
  const distinct = new Map(journeys.map((journey) => [keyOf(journey), journey]));
  const verdicts = await Promise.all([...distinct.values()].map((journey) => planner.isCancelled(journey, context)));
  const cancelled = new Set([...distinct.keys()].filter((_, at) => verdicts[at]));
  return new Set(journeys.filter((journey) => cancelled.has(keyOf(journey))));
}
