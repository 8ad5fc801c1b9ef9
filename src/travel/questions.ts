import type { Alert } from "../model/alert.ts";
import type { OfferedJourney } from "../model/connection.ts";
import type { Followable } from "../model/journey.ts";
import type { Mode } from "../model/mode.ts";
import type { Pass } from "../model/pass.ts";
import type { Place, PlaceKind, Position } from "../model/place.ts";
import type { Instant } from "../model/time.ts";
import type { BoardEntry, Trip } from "../model/trip.ts";
import type { Planner, SellerPlaces } from "../ports/booking/planner.ts";
import type { Inquire } from "../ports/inquiry.ts";
import type { Reply } from "../ports/reply.ts";
import type { Asking, JourneyFilters, SourceStatus, Via } from "../ports/source.ts";
import type { CheckQuestion, CheckReply } from "./check/questions.ts";
import type { FootprintQuestion, FootprintReply } from "./compare/footprint.ts";
import type { HubQuestion, HubReply } from "./compare/hub-changes.ts";
import type { RankQuestion, RankReply } from "./compare/rank.ts";
import type { AreaQuestion } from "./places/stops-within.ts";
import type { ReachQuestion, ReachReply } from "./reach/questions.ts";
import type { FormationsQuestion, FormationsReply } from "./trip/formations.ts";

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

/** What it takes to know which place someone means. */
export interface Resolving extends Asking {
  /** Their saved places. `Travel` adds it for a caller with a `user`. */
  saved?(name: ContextPlace): Promise<Place | undefined>;
  /** Where they are taken to be when a name fits several places, unless they have saved `here`. */
  presumedAt?: Position;
  /** Absent where nobody can be asked. */
  inquire?: Inquire;
  /** Has the reply credit whoever found a place, and tell of a source that failed to. `Travel` adds it. */
  cite?(citation: Citation): void;
  /** Only when tickets are asked for. */
  sellerPlaces?: SellerPlaces;
}

export type Citation = Pick<Reply, "credits" | "notes">;

export interface Caller extends Resolving {
  /** Tells a waiting client what is being done. Names no place. */
  progress(step: string): void;
  /** Whose context applies: the stdio process or the MCP session. Absent for a caller who cannot be known again. */
  user?: string;
  /** Has the reply say that a saved place stood in for a missing argument. Comes with `saved`. */
  assumed?(argument: string, name: ContextPlace): void;
}

export interface Paged {
  cursor?: string;
  earlierCursor?: string;
}

export interface PlacesQuestion {
  query?: string;
  near?: string;
  radiusMetres?: number;
  kind?: PlaceKind;
  /** False spares a service the further requests that a stop's lines can take. */
  withLines?: boolean;
  limit?: number;
}

export interface PlacesReply extends Reply {
  places: (Place & { distanceMetres?: number })[];
}

export interface LocateReply extends Reply {
  place: Place;
}

export const JOURNEY_ORDERS = ["departure", "arrival", "duration", "transfers"] as const;
export type JourneyOrder = (typeof JOURNEY_ORDERS)[number];

export interface PlanQuestion extends JourneyFilters {
  from?: string;
  to?: string;
  time?: string;
  arriveBy?: string;
  via?: string;
  stayMinutes?: number;
  sort?: JourneyOrder;
  limit?: number;
  /** Carries the places, time and filters of the page before. */
  cursor?: string;
}

export interface PlanReply extends Reply, Paged {
  from: Place;
  to: Place;
  via?: Via;
  /** As understood: the earliest departure, or with `arriveBy` the latest arrival. */
  time: Instant;
  arriveBy: boolean;
  journeys: OfferedJourney[];
}

export interface BoardQuestion {
  stop?: string;
  time?: string;
  arrivals?: boolean;
  line?: string;
  towards?: string;
  modes?: Mode[];
  limit?: number;
  cursor?: string;
}

export interface BoardReply extends Reply, Paged {
  stop: Place;
  time: Instant;
  arrivals: boolean;
  entries: Followable<BoardEntry>[];
  /** About the stop itself. Each entry carries its own. */
  alerts: Alert[];
}

export interface TripQuestion {
  tripId?: string;
  line?: string;
  stop?: string;
  /** Which way it goes from `stop`. */
  towards?: string;
  time?: string;
}

export interface TripReply extends Reply {
  trip: Followable<Trip>;
  /** The stop asked about, in words that can be looked for among the calls. */
  askedStop?: string;
}

/** `here` is first: it breaks ties among the others when they are set together, and gives the reply its zone. */
export const CONTEXT_PLACES = ["here", "home", "work", "origin", "destination"] as const;
export type ContextPlace = (typeof CONTEXT_PLACES)[number];

export const CONTEXT_FIELDS = [...CONTEXT_PLACES, "wheelchair", "bike", "passes", "language"] as const;

interface Preferences {
  wheelchair?: boolean;
  bike?: boolean;
  passes?: Pass[];
  language?: string;
}

export interface Context extends Partial<Record<ContextPlace, Place>>, Preferences {
  /** When `here` is no longer believed. */
  hereUntil?: Instant;
}

export interface ContextQuestion extends Partial<Record<ContextPlace, string>>, Preferences {
  clear?: ((typeof CONTEXT_FIELDS)[number] | "all")[];
}

export interface ContextReply extends Reply {
  context: Context;
  /** False for a caller with no `user`. */
  remembered: boolean;
}
