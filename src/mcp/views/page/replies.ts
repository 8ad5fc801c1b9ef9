import type * as z from "zod/v4";
import type { Offer, Party } from "../../shapes/booking-schemas.ts";
import type { Alert, Departure, Envelope, Journey, Place } from "../../shapes/schemas.ts";
import type { Check } from "../../tools/check-journey/schema.ts";

// The tools' structured replies, as far as the views read them.

export type Reply = z.output<typeof Envelope>;

export interface BoardReply extends Reply {
  stop: Place;
  time: string;
  arrivals?: boolean;
  departures: Departure[];
  alerts: Alert[];
}

export interface PlanReply extends Reply {
  from: Place;
  to: Place;
  via?: Place;
  time?: string;
  arrive_by?: string;
  journeys: Journey[];
}

export type CheckReply = Reply & Check;

export interface OffersReply extends Reply {
  travellers: z.output<typeof Party>;
  offers: Offer[];
  journeys: Journey[];
}
