import { nth } from "../../lib/nth.ts";
import type { Answer } from "../../ports/reply.ts";
import { jointProvenance, type Panel } from "../sources/panel.ts";
import { inCommon } from "./common.ts";
import type { Destination } from "./question.ts";

/** What any of a panel's sources gets to, each station once and by its quickest way. */
export async function jointReach<S extends Panel[0]>(
  [lead, feeds]: Panel<S>,
  signal: AbortSignal,
  search: (source: S) => Promise<Answer<Destination[]>>,
): Promise<Answer<Destination[]>> {
  if (!feeds) return search(lead);
  const [theirs, ours] = await Promise.all([search(lead), search(feeds)]);
  // Each source measures importance in its own way.
  const scale = (busiest(theirs.value) || 1) / (busiest(ours.value) || 1);
  const all = [...theirs.value, ...ours.value.map((one) => ({ ...one, importance: one.importance * scale }))];
  const byOrigin = (all[0]?.travel ?? []).map((_, origin) =>
    all.map(({ place, importance, travel }) => ({ place, importance, ...nth(travel, origin) })),
  );
  return { value: await inCommon(byOrigin, signal), ...jointProvenance(theirs, ours) };
}

const busiest = (reached: readonly Destination[]): number =>
  reached.reduce((most, { importance }) => Math.max(most, importance), 0);
