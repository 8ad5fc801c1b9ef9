import type { Dialog } from "../model/dialog.ts";
import type { PerronError } from "../model/errors.ts";
import type { Place, Position } from "../model/place.ts";
import type { ContextPlace } from "../model/saved-context.ts";
import type { Citation } from "./reply.ts";

/** What every request to a source, a seller or a gateway carries with it. */
export interface RequestContext {
  /** Aborts when the caller cancels or the call's deadline passes. */
  signal: AbortSignal;
  /** BCP 47 tag for names and texts, where the source has them in several languages. */
  language?: string;
  /** For sharing out the time between sources. A source itself need only heed `signal`. */
  deadline?: Deadline;
  /** When `signal` will end a source's turn, by `performance.now()`. For a service that can be told to hurry. */
  turnEnds?: number;
  /** The same for all the questions of one call, so that a busy source can finish a call before it takes on another. */
  call?: object;
}

/** What a use case knows of whoever calls it. A surface gives what it has, and `Travel` adds the rest. */
export interface UserContext extends RequestContext {
  /** Whose saved context applies: the stdio process or the MCP session. Absent for one who cannot be known again. */
  user?: string;
  /** The signed-in person or the API key, to whom alone the ids and orders of this call answer. */
  subject?: string;
  /** The saved context applies, but the ids of this call are not put into the lasting memory. */
  storesNothing?: boolean;
  /** Tells a waiting client what is being done. Names no place. */
  progress?(step: string): void;
  /** Absent where nobody can be asked. */
  elicit?: Elicit;
  /** Absent where the client cannot open a link. */
  offerLink?: OfferLink;
  /** Where they are taken to be when a name fits several places, unless they have saved `here`. */
  presumedAt?: Position;
  /** Their saved places, if there is a `user`. */
  saved?(name: ContextPlace): Promise<Place | undefined>;
  /** Has the reply say that a saved place stood in for a missing argument. Comes with `saved`. */
  assumed?(argument: string, name: ContextPlace): void;
  /** Has the reply credit whoever found a place, and tell of a source that failed to. */
  cite?(citation: Citation): void;
  /** Only when tickets are asked for. */
  sellerPlaces?: SellerPlaces;
}

/** One for each call. */
export interface Deadline {
  /** By `performance.now()`, which no change of the clock moves. */
  at: number;
  /** The sources that have used up time and then failed, by name. The call does not wait for them again. */
  hung: Map<string, PerronError>;
}

/** A question for the person, which their client shows them in `language`. The model neither sees nor answers it. */
export type Elicitation = {
  dialog: Dialog;
  language?: string;
} /** `field` names the answer in the form, for a client that fills it in by name. */ & (
  | { kind: "text"; field?: string }
  | { kind: "choice"; options: string[] }
  /** Has an answer only if they agree. */
  | { kind: "confirm" }
  | { kind: "link"; url: string }
);

/**
 * The person's answer, or undefined if they refused or cannot be asked.
 * If they have yet to be asked it throws, and the whole call is run again once they have answered. So ask before any
 * side effect, the same each time, and let through whatever is not a `PerronError`.
 */
export type Elicit = (elicitation: Elicitation) => string | undefined;

/** Has their client offer to open a page. It throws as `Elicit` does, and whether they open it makes no difference. */
export type OfferLink = (link: { dialog: Dialog; language?: string; url: string }) => void;

/** The sellers' own stations and cities, for words that no timetable knows. */
export interface SellerPlaces {
  /** Of the sellers. */
  names: string[];
  /** One that a seller has given lately. Makes no request. */
  byId(id: string): Promise<Place | undefined>;
  /** With the failure of a seller that might have had more. */
  byName(text: string, context: RequestContext): Promise<{ places: Place[]; failure?: PerronError }>;
}

export const deadlineIn = (ms: number): Deadline => ({ at: performance.now() + ms, hung: new Map() });

/** For a further request, which the answer can do without: it is given up while there is still time to answer. */
export function hurried(context: RequestContext): RequestContext {
  if (context.turnEnds === undefined) return context;
  const ms = Math.max(0, Math.floor(0.75 * (context.turnEnds - performance.now())));
  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(ms)]);
  return { ...context, signal, turnEnds: performance.now() + ms };
}
