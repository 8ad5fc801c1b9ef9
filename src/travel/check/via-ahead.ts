import { nth } from "../../lib/nth.ts";
import { quoted } from "../../lib/text.ts";
import { callsAt } from "../../model/stations.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { Source, Via } from "../../ports/source.ts";
import { handOver } from "../sources/hand-over.ts";
import type { Exit } from "./exits.ts";
import type { CheckState } from "./state.ts";
import type { TrackedJourney } from "./tracked-journey.ts";

/** The via for a search of other ways from an exit: none once it is passed. */
export async function viaStillWanted(
  planned: Via | undefined,
  { tracked, exit }: { tracked: TrackedJourney; exit: Exit | undefined },
  source: Source,
  context: RequestContext,
  { notes }: CheckState,
): Promise<Via | undefined> {
  if (!planned || !isViaAhead(planned, tracked, exit)) return undefined;
  const via = { ...planned, place: await handOver(planned.place, source, context) };
  if (source.plansVia?.(via)) return via;
  // Two halves from each exit would take more requests than a service allows.
  const note = `Other ways were searched without the via ${quoted(via.place.name)}. Call plan_journey to keep it.`;
  if (!notes.includes(note)) notes.push(note);
  return undefined;
}

/** Whether the planned journey has yet to reach the via at an exit, or without one at its start. */
function isViaAhead({ place }: Via, { legs }: TrackedJourney, exit: Exit | undefined): boolean {
  const ridden = legs.flatMap(({ calls, board, alight }, leg) =>
    calls.slice(board, alight + 1).map((call, offset) => ({ call, leg, index: board + offset })),
  );
  const there = callsAt(
    ridden.map(({ call }) => call),
    place,
  );
  const first = ridden.find(({ call }) => there.includes(call));
  if (!first || !exit) return first !== undefined && first !== nth(ridden, 0);
  return first.leg > exit.leg || (first.leg === exit.leg && first.index > exit.call);
}
