import { NEVER } from "./labels.ts";
import { arrivalAt } from "./raptor-routes.ts";
import type { Terms } from "./terms.ts";
import { ALIGHT, type Interchange } from "./timetable.ts";

/** Where more routes call, vehicles are not rare, and to go through them all for each journey would not pay. */
const MOST_CALLS = 2000;

/**
 * To get there sooner is to come on an earlier vehicle. Where those are rare, that rules out far more than the arrival
 * itself does.
 */
export function byEarlierVehicle(
  { window, exits, avoid }: Pick<Terms, "window" | "exits" | "avoid">,
  { nodeStop }: Interchange,
): Terms["toBeat"] {
  const { callNode, callFlags, callRoute, routeTraits, routeRunStart } = window;
  const isExit = new Uint8Array(nodeStop.length);
  for (const node of exits.keys()) isExit[node] = 1;
  const lastCalls: { call: number; walk: number }[] = [];
  for (let call = 1; call < callNode.length; call++) {
    if (!isExit[callNode[call]!] || !(callFlags[call]! & ALIGHT) || callRoute[call] !== callRoute[call - 1]) continue;
    if (!(routeTraits[callRoute[call]!]! & avoid)) lastCalls.push({ call, walk: exits.get(callNode[call]!)! });
  }

  return (arrival) => {
    if (lastCalls.length > MOST_CALLS) return arrival;
    let latest = NEVER;
    for (const { call, walk } of lastCalls) {
      let low = routeRunStart[callRoute[call]!]!;
      let high = routeRunStart[callRoute[call]! + 1]!;
      while (low < high) {
        const middle = (low + high) >>> 1;
        const time = arrivalAt(window, middle, call) + walk;
        if (time >= arrival) high = middle;
        else {
          low = middle + 1;
          latest = Math.max(latest, time);
        }
      }
    }
    return latest + 1;
  };
}
