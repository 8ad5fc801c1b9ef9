import { plainText, quoted } from "../../../../lib/text.ts";
import { type Journey, ridesOf, transfersOf } from "../../../../model/journey.ts";
import type { RankReply } from "../../../../travel/compare/rank.ts";
import { arrives, leaves } from "../../../../travel/plan/journey-order.ts";
import { wallTime } from "../../../../travel/time/when.ts";
import { minutesBetween } from "../../../shapes/fields.ts";
import { RANKED_DETAIL, rounded, shapeScoring } from "./scoring.ts";
import { shapeTrip } from "./trip.ts";

export function presentComparison(reply: RankReply, { criteria }: { criteria: string }) {
  const [best, ...others] = reply.ranked.map(({ journey }) => journey);
  const called = (journey: Journey) => `${quoted(linesOf(journey))} at ${wallTime(leaves(journey), reply.from.zone)}`;
  const tradeoffs = others.flatMap((other) => {
    const gains = best ? advantages(other, best) : [];
    return gains.length > 0 ? [`${called(other)} ${gains.join(" and ")}.`] : [];
  });
  return {
    origin: plainText(reply.from.name),
    destination: plainText(reply.to.name),
    criteria,
    routes: reply.ranked.map(({ journey, total }) => ({
      name: plainText(linesOf(journey)),
      score: rounded(total),
      ...shapeTrip(journey, RANKED_DETAIL),
    })),
    analysis: {
      summary: `Routes compared: ${reply.ranked.length}, the next that can be made.`,
      recommendation: best && `${called(best)} ranks first for ${criteria}.`,
      tradeoffs,
    },
    scoring: shapeScoring(reply),
  };
}

const linesOf = (journey: Journey): string =>
  ridesOf(journey)
    .map(({ line }) => line)
    .join(", ") || "On foot";

function advantages(journey: Journey, best: Journey): string[] {
  const minutes = (one: Journey) => minutesBetween(leaves(one), arrives(one));
  const quicker = minutes(best) - minutes(journey);
  const earlier = minutesBetween(arrives(journey), arrives(best));
  const fewer = transfersOf(best) - transfersOf(journey);
  return [
    ...(quicker > 0 ? [`takes ${quicker} min less`] : []),
    ...(earlier > 0 ? [`arrives ${earlier} min earlier`] : []),
    ...(fewer > 0 ? [`has ${fewer} ${fewer === 1 ? "change" : "changes"} fewer`] : []),
  ];
}
