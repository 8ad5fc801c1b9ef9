import { lastLeg } from "../../../model/journey.ts";
import type { Alternative, CheckReply, Claim } from "../../../travel/check/questions.ts";
import { optionalTime } from "../../shapes/fields.ts";
import { shapeConnections, shapeJourney } from "../../shapes/journey.ts";
import { shapeMoney } from "../../shapes/money.ts";
import type { Check } from "./schema.ts";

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
