import type { ByCriterion, Criterion, RankReply } from "../../../../travel/compare/rank.ts";
import type { Detail } from "./trip.ts";

export const RANKED_DETAIL: Detail = { notices: "brief", stops: false, co2: true };

const CRITERIA: Record<Criterion, { name: string; measure: string }> = {
  duration: { name: "speed", measure: "minutes under way" },
  arrival: { name: "arrival", measure: "minutes from the time asked for until arrival" },
  changes: { name: "comfort", measure: "changes plus one" },
  price: { name: "cost", measure: "the fare" },
  co2: { name: "eco", measure: "estimated CO2" },
};

const entriesOf = (values: ByCriterion) => Object.entries(values) as [Criterion, number][];

export const rounded = (value: number): number => Number(value.toFixed(2));

export const byName = (values: ByCriterion): Record<string, number> =>
  Object.fromEntries(entriesOf(values).map(([criterion, value]) => [CRITERIA[criterion].name, rounded(value)]));

export function shapeScoring({ weights, unknown }: RankReply) {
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
