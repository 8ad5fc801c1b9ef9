import type { Planner } from "../ports/booking/planner.ts";
import type { Caller } from "../ports/context.ts";
import type { SourceStatus } from "../ports/source.ts";
import { check } from "./check/check.ts";
import type { CheckQuestion, CheckReply } from "./check/question.ts";
import { type FootprintQuestion, type FootprintReply, footprint } from "./compare/footprint.ts";
import { type HubQuestion, type HubReply, hubChanges } from "./compare/hub-changes.ts";
import { type RankQuestion, type RankReply, rank } from "./compare/rank.ts";
import { type ContextQuestion, type ContextReply, context, setContext } from "./context/context.ts";
import { personal } from "./context/personal.ts";
import { type BoardQuestion, type BoardReply, board } from "./departures/board.ts";
import { findPlaces, type LocateReply, type PlacesQuestion, type PlacesReply } from "./places/find-places.ts";
import { locate } from "./places/locate.ts";
import { type AreaQuestion, stopsWithin } from "./places/stops-within.ts";
import { plan } from "./plan/plan.ts";
import type { PlanQuestion, PlanReply } from "./plan/question.ts";
import { createPlanner } from "./planner.ts";
import type { Ports } from "./ports.ts";
import type { ReachQuestion, ReachReply } from "./reach/question.ts";
import { reach } from "./reach/reach.ts";
import { citing } from "./sources/citing.ts";
import { type FormationsQuestion, type FormationsReply, formations } from "./trip/formations.ts";
import { type TripQuestion, type TripReply, trip } from "./trip/trip.ts";

/** The travel use cases. Places and times arrive in the traveller's own words. */
export interface Travel {
  findPlaces(question: PlacesQuestion, caller: Caller): Promise<PlacesReply>;
  locate(question: { words: string }, caller: Caller): Promise<LocateReply>;
  plan(question: PlanQuestion, caller: Caller): Promise<PlanReply>;
  board(question: BoardQuestion, caller: Caller): Promise<BoardReply>;
  trip(question: TripQuestion, caller: Caller): Promise<TripReply>;
  check(question: CheckQuestion, caller: Caller): Promise<CheckReply>;
  reach(question: ReachQuestion, caller: Caller): Promise<ReachReply>;
  stopsWithin(question: AreaQuestion, caller: Caller): Promise<PlacesReply>;
  rank(question: RankQuestion, caller: Caller): Promise<RankReply>;
  hubChanges(question: HubQuestion, caller: Caller): Promise<HubReply>;
  formations(question: FormationsQuestion, caller: Caller): Promise<FormationsReply>;
  footprint(question: FootprintQuestion, caller: Caller): Promise<FootprintReply>;
  context(caller: Caller): Promise<ContextReply>;
  setContext(question: ContextQuestion, caller: Caller): Promise<ContextReply>;
  status(): Promise<SourceStatus[]>;
  planner: Planner;
}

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
