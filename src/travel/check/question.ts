import type { ConnectionStatus, OfferedJourney } from "../../model/connection.ts";
import type { Money } from "../../model/money.ts";
import type { ClaimCondition, ClaimScheme } from "../../model/notices/check.ts";
import type { Pass } from "../../model/pass.ts";
import type { Instant } from "../../model/time.ts";
import type { Reply } from "../../ports/reply.ts";

/** One ride as a ticket states it, in the traveller's own words. */
export interface DescribedLeg {
  line?: string;
  from?: string;
  to?: string;
  time?: string;
}

export interface CheckQuestion {
  journeyId?: string;
  legs?: DescribedLeg[];
  atStop?: string;
  delayMinutes?: number;
  wheelchair?: boolean;
  bike?: boolean;
  minTransferMinutes?: number;
  passes?: Pass[];
  finalArrival?: string;
  farePaid?: string;
  currency?: string;
}

export type JourneyVerdict = ConnectionStatus | "arrived";
export type Basis = "live" | "reported" | "timetable";

export interface Alternative extends OfferedJourney {
  /** Only where a reported delay counts, as the legs' own times leave it out. */
  arrivalWithReportedDelay?: Instant;
}

export interface Claim {
  scheme: ClaimScheme;
  /** At the final destination. */
  delayMinutes: number;
  /** Absent for a journey on a pass. */
  percent?: number;
  amount?: Money;
  conditions: ClaimCondition[];
}

export interface CheckReply extends Reply {
  verdict: JourneyVerdict;
  basis: Basis;
  /** Its connections are those still ahead. */
  journey: OfferedJourney;
  /** Of the ride that the traveller is on or waits for, at its next stop; after the journey, of its arrival. */
  delayMinutes?: number;
  /** At the destination, by the best alternative if the journey is broken. Absent on the timetable alone. */
  estimatedArrival?: Instant;
  /** Earliest arrival first. */
  alternatives: Alternative[];
  claim?: Claim;
}
