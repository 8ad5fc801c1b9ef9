import { lazy } from "../../lib/lazy.ts";
import { changesInto } from "./interchange.ts";
import type { Entrances } from "./range.ts";
import { type RidesToGo, ridesToGo } from "./rides-to-go.ts";
import type { Terms } from "./terms.ts";
import { timeToGo } from "./time-to-go.ts";
import type { Interchange } from "./timetable.ts";

/** The least time and the fewest rides to the destination, which are worked out as far as the origin. */
export interface Bounds {
  /** Overwritten by the next question that needs others. */
  toGo: Int32Array;
  ridesToGo(): RidesToGo;
}

type Question = Pick<Terms, "window" | "exits" | "maxRides"> & { entrances: Entrances };

/**
 * Any bounds give the same times, but which of equal journeys is found may depend on them. So a journey that is shown
 * gets its `own`, whatever was asked before. A way on from a missed change may have them `borrowed` from its plan.
 */
export type Fit = "own" | "borrowed";

export type BoundsFor = (question: Question, fit: Fit) => Bounds;

/** The searches of one plan share a destination, and with it the bounds, which hold from any origin. */
export function boundsOn(interchange: Interchange): BoundsFor {
  const toGo = timeToGo(interchange);
  const into = lazy(() => changesInto(interchange));
  let last: (Question & Bounds) | undefined;

  return (question, fit) => {
    if (last && serves(last, question, fit)) return last;
    const { window, exits, entrances, maxRides } = question;
    last = {
      window,
      exits,
      entrances,
      maxRides,
      toGo: toGo(window.parts, exits, entrances.keys()),
      ridesToGo: lazy(() =>
        ridesToGo(window, interchange, into(), { exits: exits.keys(), entrances: [...entrances.keys()] }, maxRides),
      ),
    };
    return last;
  };
}

function serves(last: Question & Bounds, question: Question, fit: Fit): boolean {
  const { window, exits, entrances, maxRides } = question;
  if (last.window !== window || last.maxRides < maxRides || !areSame(last.exits, exits)) return false;
  const isSameOrigin = areSame(last.entrances, entrances);
  if (fit === "own") return isSameOrigin && last.maxRides === maxRides;
  // Beyond their own origin they rule out little.
  const nearest = (from: Entrances) => Math.min(...Array.from(from.keys(), (node) => last.toGo[node]!));
  return isSameOrigin || nearest(entrances) < nearest(last.entrances);
}

const areSame = (a: Entrances, b: Entrances): boolean =>
  a.size === b.size && [...a].every(([node, walk]) => b.get(node) === walk);
