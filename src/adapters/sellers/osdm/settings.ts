import type { Card } from "../../../model/offer.ts";
import type { Country } from "./countries.ts";

export const VERSIONS = ["3.0.5", "3.4"] as const;

/** Where providers are known to depart from the standard. */
export const QUIRKS = ["no_external_ref", "one_offer_per_booking", "search_time_offset", "finalize_tickets"] as const;

export interface OsdmSettings {
  url: string;
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  scope?: string;
  requestor?: string;
  test: boolean;
  countries: Country[];
  /** Decides what is sent. Replies of either version are read. */
  version: (typeof VERSIONS)[number];
  deduplicates: boolean;
  quirks: (typeof QUIRKS)[number][];
  /** The provider's code for each reduction card that it takes. */
  cards: Partial<Record<Card, string>>;
}
