import { check } from "./check/check.ts";
import { footprint } from "./compare/footprint.ts";
import { hubChanges } from "./compare/hub-changes.ts";
import { rank } from "./compare/rank.ts";
import { context, setContext } from "./context/context.ts";
import { personal } from "./context/personal.ts";
import { board } from "./departures/board.ts";
import { findPlaces } from "./places/find-places.ts";
import { locate } from "./places/locate.ts";
import { stopsWithin } from "./places/stops-within.ts";
import { plan } from "./plan/plan.ts";
import { createPlanner } from "./planner.ts";
import type { Ports } from "./ports.ts";
import type { Travel } from "./questions.ts";
import { reach } from "./reach/reach.ts";
import { citing } from "./sources/citing.ts";
import { formations } from "./trip/formations.ts";
import { trip } from "./trip/trip.ts";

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
