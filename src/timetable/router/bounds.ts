import { isDeepStrictEqual } from "node:util";
import { lazy } from "../../lib/lazy.ts";
import { changesInto } from "./interchange.ts";
import type { Entrances } from "./range.ts";
import { type RidesToGo, ridesToGo } from "./rides-to-go.ts";
import type { Terms } from "./terms.ts";
import { timeToGo } from "./time-to-go.ts";
import type { Interchange } from "./timetable.ts";

/** The least time and the fewest rides to the destination, which are worked out as far as the origin. */
export interface Bounds {
  toGo: Int32Array;
  ridesToGo(): RidesToGo;
}

type Question = Pick<Terms, "window" | "exits" | "maxRides"> & { entrances: Entrances };

/** `isOnTheWay` says that the origin is probably a stop on a journey that has just been found. */
export type BoundsFor = (question: Question, isOnTheWay: boolean) => Bounds;

/** The searches of one plan share a destination, and with it the bounds, which hold from any origin. */
export function boundsOn(interchange: Interchange): BoundsFor {
  const toGo = timeToGo(interchange);
  const into = lazy(() => changesInto(interchange));
  let last: (Question & Bounds) | undefined;

  return (question, isOnTheWay) => {
    if (last && serves(last, question, isOnTheWay)) return last;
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

function serves(last: Question & Bounds, question: Question, isOnTheWay: boolean): boolean {
  const { window, exits, entrances, maxRides } = question;
  if (last.window !== window || last.maxRides < maxRides || !isDeepStrictEqual(last.exits, exits)) return false;
  const isSameOrigin = isDeepStrictEqual(last.entrances, entrances);
  // Which of equal journeys is found may depend on the bounds, and must not depend on earlier questions.
  if (!isOnTheWay) return isSameOrigin && last.maxRides === maxRides;
  // Beyond their own origin they rule out little.
  const nearest = (from: Entrances) => Math.min(...Array.from(from.keys(), (node) => last.toGo[node]!));
  return isSameOrigin || nearest(entrances) < nearest(last.entrances);
}
