import type { TravelNeeds } from "../../model/change-time.ts";
import type { OfferedJourney } from "../../model/connection.ts";
import type { PerronError } from "../../model/errors.ts";
import type { Journey } from "../../model/journey.ts";
import type { Place } from "../../model/place.ts";
import type { Inquire } from "../inquiry.ts";
import type { Answer, Asking } from "../source.ts";
import type { Passage } from "./seller.ts";

/** Whoever asks, with what it takes to know which places they mean. */
export interface Asker extends Asking {
  user?: string;
  inquire?: Inquire;
  sellerPlaces?: SellerPlaces;
}

/** The sellers' own stations and cities, for words that no timetable knows. */
export interface SellerPlaces {
  /** Of the sellers. */
  names: string[];
  /** One that a seller has given lately. Makes no request. */
  byId(id: string): Promise<Place | undefined>;
  /** With the failure of a seller that might have had more. */
  byName(text: string, asking: Asking): Promise<{ places: Place[]; failure?: PerronError }>;
}

/** What selling needs of travel. */
export interface Planner {
  /** A planned journey as it stands now, under its id as we spell it. Fails if it can no longer be made. */
  recall(
    id: string,
    argument: string,
    asker: Asker,
  ): Promise<Answer<{ id: string; passage: Passage; needs: TravelNeeds }>>;
  /** From places and a time in the traveller's words. */
  passage(words: { from?: string; to?: string; time?: string }, asker: Asker): Promise<Answer<Passage>>;
  /** The way back. A bare clock time or weekday is the next one after setting out. */
  wayBack(out: Passage, time: string): Answer<Passage>;
  /** The next few journeys that can be made. */
  journeys(passage: Passage, asking: Asking): Promise<Answer<Journey[]>>;
  /** Gives a journey the ids that the travel tools take, and the verdict on its changes. */
  keep(journey: Journey, needs?: TravelNeeds): Promise<OfferedJourney>;
  /** The one asked for, or else the saved one. */
  language(asker: Asker): Promise<string | undefined>;
}
