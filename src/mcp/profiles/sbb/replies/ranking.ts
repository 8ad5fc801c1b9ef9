import { plainText } from "../../../../lib/text.ts";
import type { RankReply } from "../../../../travel/compare/rank.ts";
import { byName, RANKED_DETAIL, rounded, shapeScoring } from "./scoring.ts";
import { shapeTrip } from "./trip.ts";

export const presentRanking = (reply: RankReply) => ({
  from: plainText(reply.from.name),
  to: plainText(reply.to.name),
  criteria: byName(reply.weights),
  rankings: reply.ranked.map(({ journey, total, scores }, index) => ({
    journeyId: journey.id,
    rank: index + 1,
    totalScore: rounded(total),
    scores: byName(scores),
    trip: shapeTrip(journey, RANKED_DETAIL),
  })),
  scoring: shapeScoring(reply),
});
