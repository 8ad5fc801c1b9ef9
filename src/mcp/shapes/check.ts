import { lastLeg } from "../../model/journey.ts";
import type { Alternative, CheckReply, Claim } from "../../travel/check/questions.ts";
import type { Check } from "./check-schemas.ts";
import { optionalTime } from "./fields.ts";
import { shapeConnections, shapeJourney } from "./journey.ts";
import { shapeMoney } from "./money.ts";

export const NO_PROMISE = "An estimate: the carrier decides.";

export function shapeCheck(reply: CheckReply): Check {
  const { zone } = lastLeg(reply.journey).to.stop;
  return {
    verdict: reply.verdict,
    basis: reply.basis,
    delay_minutes: reply.delayMinutes,
    estimated_arrival: optionalTime(reply.estimatedArrival, zone),
    connections: shapeConnections(reply.journey),
    journey: shapeJourney(reply.journey, false),
    alternatives: reply.alternatives.map((alternative) => shapeAlternative(alternative, zone)),
    claim: reply.claim && shapeClaim(reply.claim),
  };
}

const shapeAlternative = (alternative: Alternative, zone: string) => ({
  ...shapeJourney(alternative, false),
  estimated_arrival: optionalTime(alternative.arrivalWithReportedDelay, zone),
});

const shapeClaim = ({ rule, delayMinutes, percent, amount, conditions }: Claim) => ({
  rule,
  delay_minutes: delayMinutes,
  percent,
  amount: amount && shapeMoney(amount),
  notes: [NO_PROMISE, ...conditions],
});
