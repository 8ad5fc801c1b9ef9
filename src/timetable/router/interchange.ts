import { type Groups, groupBy, ownersOf, pick } from "./lists.ts";

import { type Interchange, NONE } from "./timetable.ts";

/** The same changes with time running backwards: each leads from where it ended to where it began. */
export function mirrorInterchange(interchange: Interchange): Interchange {
  const { start, members } = groupBy(interchange.changeTo, interchange.stopTraits.length);
  return {
    ...interchange,
    changeStart: start,
    changeTo: pick(ownersOf(interchange.changeStart), members),
    changeSeconds: pick(interchange.changeSeconds, members),
    changeStepFree: pick(interchange.changeStepFree, members),
    ruleFrom: interchange.ruleTo,
    ruleTo: interchange.ruleFrom,
  };
}

/** For each stop, those from which one can change to it. */
export function changesInto({ changeStart, changeTo, stopTraits }: Interchange): Groups {
  const { start, members } = groupBy(changeTo, stopTraits.length);
  return { start, members: pick(ownersOf(changeStart), members) };
}

/** Seconds for a change between two nodes, given what it takes between their stops in general. */
export type RuleBook = (from: number, to: number, general: number) => number;

/** Applies the most specific rule in the order that GTFS gives; of two equally specific ones, the stricter. */
export function ruleBook({ nodeStart, nodeStop, nodeRoute, ruleFrom, ruleTo, ruleSeconds }: Interchange): RuleBook {
  const nodeCount = nodeStop.length;
  const rules = new Map<number, number>();
  ruleSeconds.forEach((seconds, rule) => {
    rules.set(ruleFrom[rule]! * nodeCount + ruleTo[rule]!, seconds);
  });
  const rule = (from: number, to: number) =>
    from === NONE || to === NONE ? NONE : (rules.get(from * nodeCount + to) ?? NONE);

  return (from, to, general) => {
    const [fromStop, toStop] = [nodeStart[nodeStop[from]!]!, nodeStart[nodeStop[to]!]!];
    const [fromRoute, toRoute] = [nodeRoute[from]!, nodeRoute[to]!];
    const fromTrip = from === fromStop || from === fromRoute ? NONE : from;
    const toTrip = to === toStop || to === toRoute ? NONE : to;
    let seconds = rule(fromTrip, toTrip);
    if (seconds === NONE) seconds = Math.max(rule(fromTrip, toRoute), rule(fromRoute, toTrip));
    if (seconds === NONE) seconds = Math.max(rule(fromTrip, toStop), rule(fromStop, toTrip));
    if (seconds === NONE) seconds = rule(fromRoute, toRoute);
    if (seconds === NONE) seconds = Math.max(rule(fromRoute, toStop), rule(fromStop, toRoute));
    return seconds === NONE ? general : seconds;
  };
}
