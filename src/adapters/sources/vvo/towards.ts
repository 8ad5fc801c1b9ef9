import { actual } from "../../../model/trip.ts";
import { type Api, unlessFailed } from "./api.ts";
import type { Departure } from "./departures.ts";
import { itineraryOf } from "./itinerary.ts";
import { nameWithTown } from "./stops.ts";

const MOST_LOOKUPS = 16;

/**
 * Tells whether a vehicle goes on to a place, or on an arrival board has come from it; undefined if that could not be
 * found out. A board has only signs, so one run of each line, direction and sign is looked up for its stops.
 */
export function passingTest(api: Api, isPlace: (name: string) => boolean) {
  const verdicts = new Map<string, Promise<boolean | undefined>>();

  async function lookUp({ run, moment }: Departure): Promise<boolean | undefined> {
    const halts = (await unlessFailed(itineraryOf(api, run, actual(moment))))?.rows;
    if (!halts) return undefined;
    const here = halts.findIndex((halt) => halt.isAsked);
    const others = run.arrives ? halts.slice(0, here) : halts.slice(here + 1);
    return others.some(({ call }) => isPlace(nameWithTown(call.stop)));
  }

  return async (departure: Departure): Promise<boolean | undefined> => {
    const { tripId, towards, arrives } = departure.run;
    if (!arrives && towards && isPlace(towards)) return true;
    const route = `${tripId}\n${towards}`;
    if (!verdicts.has(route) && verdicts.size < MOST_LOOKUPS) verdicts.set(route, lookUp(departure));
    return verdicts.get(route);
  };
}
