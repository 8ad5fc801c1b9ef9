import { board } from "./board.ts";
import { check } from "./check/check.ts";
import { citing } from "./citing.ts";
import { context, setContext } from "./context.ts";
import { findPlaces } from "./find-places.ts";
import { footprint } from "./footprint.ts";
import { formations } from "./formations.ts";
import { hubChanges } from "./hub-changes.ts";
import { locate } from "./locate.ts";
import { personal } from "./personal.ts";
import { plan } from "./plan.ts";
import { createPlanner } from "./planner.ts";
import type { Ports } from "./ports.ts";
import type { Travel } from "./questions.ts";
import { rank } from "./rank.ts";
import { reach } from "./reach/reach.ts";
import { stopsWithin } from "./stops-within.ts";
import { trip } from "./trip.ts";

export function createTravel(ports: Ports): Travel {
  return {
    findPlaces: citing(personal(findPlaces, ports)),
    locate: citing(personal(locate, ports)),
    plan: citing(personal(plan, ports, ["wheelchair", "bike", "passes"])),
    board: citing(personal(board, ports)),
    trip: citing(personal(trip, ports)),
    check: citing(personal(check, ports, ["wheelchair", "passes"])),
    reach: citing(personal(reach, ports, ["passes"])),
    stopsWithin: citing(personal(stopsWithin, ports)),
    rank: citing(personal(rank, ports, ["wheelchair", "bike", "passes"])),
    hubChanges: citing(personal(hubChanges, ports)),
    formations: citing(personal(formations, ports)),
    footprint: (question) => footprint(question, ports),
    context: (caller) => context(ports, caller),
    setContext: citing((question, caller) => setContext(question, ports, caller)),
    status: async () => (await Promise.all(ports.sources.map((source) => source.status()))).flat(),
    planner: createPlanner(ports),
  };
}
