import { plainText, quoted } from "../../../../lib/text.ts";
import { savedKg } from "../../../../model/co2.ts";
import { type Journey, ridesOf, transfersOf } from "../../../../model/journey.ts";
import { isoTime } from "../../../../model/time.ts";
import type { FootprintReply } from "../../../../travel/compare/footprint.ts";
import type { ByCriterion, Criterion, RankReply } from "../../../../travel/compare/rank.ts";
import { arrives, leaves } from "../../../../travel/plan/journey-order.ts";
import { wall } from "../../../notices/phrases.ts";
import { minutesBetween } from "../../../shapes/fields.ts";
import { type Detail, shapeTrip } from "./trips.ts";

const RANKED_DETAIL: Detail = { notices: "brief", stops: false, co2: true };

const CRITERIA: Record<Criterion, { name: string; measure: string }> = {
  duration: { name: "speed", measure: "minutes under way" },
  arrival: { name: "arrival", measure: "minutes from the time asked for until arrival" },
  changes: { name: "comfort", measure: "changes plus one" },
  price: { name: "cost", measure: "the fare" },
  co2: { name: "eco", measure: "estimated CO2" },
};

export function presentComparison(reply: RankReply, { criteria }: { criteria: string }) {
  const [best, ...others] = reply.ranked.map(({ journey }) => journey);
  const called = (journey: Journey) =>
    `${quoted(linesOf(journey))} at ${wall(isoTime(leaves(journey), reply.from.zone))}`;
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

function shapeScoring({ weights, unknown }: RankReply) {
  const measures = entriesOf(weights).map(([criterion]) => CRITERIA[criterion]);
  return {
    method:
      "Each score is 100 times the lowest value among these trips, divided by the trip's own, on expected times where " +
      `there are any (${measures.map(({ name, measure }) => `${name}: ${measure}`).join("; ")}). ` +
      "The total is their weighted mean, and the earlier arrival breaks a tie. What is under `unknown` did not count.",
    weights: byName(weights),
    unknown: unknown.map((criterion) => CRITERIA[criterion].name),
  };
}

const entriesOf = (values: ByCriterion) => Object.entries(values) as [Criterion, number][];

const rounded = (value: number): number => Number(value.toFixed(2));

const byName = (values: ByCriterion): Record<string, number> =>
  Object.fromEntries(entriesOf(values).map(([criterion, value]) => [CRITERIA[criterion].name, rounded(value)]));

const KG_PER_TREE_YEAR = 20;

const ECO_METHOD =
  "An estimate in kilograms for one traveller, from average factors (see co2://factors) and straight lines between " +
  "stops. `train` is the whole trip, whatever its vehicles, and `car` is driving alone. `trees` is how many take up " +
  `the saving against the car in a year, at an assumed ${KG_PER_TREE_YEAR} kg each. Energy use is not known.`;

const emission = (co2: number | undefined) => (co2 === undefined ? undefined : { co2 });

export function presentEco({ from, to, km, co2: { kg, carKg, planeKg } }: FootprintReply) {
  const vsCar = savedKg(kg, carKg);
  return {
    journey: { origin: plainText(from.name), destination: plainText(to.name), distance: Number(km.toFixed(1)) },
    comparison: { train: { co2: kg }, car: emission(carKg), plane: emission(planeKg) },
    savings: { vsCar, vsPlane: savedKg(kg, planeKg) },
    equivalentTo: { trees: vsCar && vsCar > 0 ? Number((vsCar / KG_PER_TREE_YEAR).toPrecision(1)) : undefined },
    method: ECO_METHOD,
  };
}
