import { PerronError } from "../../model/errors.ts";
import type { Cache } from "../../ports/cache.ts";
import type { RequestContext } from "../../ports/context.ts";
import type { Meter } from "../../ports/meter.ts";
import type { Source } from "../../ports/source.ts";

/** The same source, with its questions counted and timed. */
export function meteredSource(source: Source, meter: Meter): Source {
  const { name, findPlaces, plan, board, trip, reach, findTrips } = source;

  const timed =
    <Query, More extends unknown[], T>(ask: (query: Query, context: RequestContext, ...more: More) => Promise<T>) =>
    async (query: Query, context: RequestContext, ...more: More): Promise<T> => {
      const started = performance.now();
      let outcome = "ok";
      try {
        return await ask.call(source, query, context, ...more);
      } catch (error) {
        outcome = context.signal.aborted ? "abandoned" : error instanceof PerronError ? error.code : "INTERNAL_ERROR";
        throw error;
      } finally {
        meter({ of: "source", name, outcome, ms: performance.now() - started });
      }
    };

  return {
    ...source,
    findPlaces: timed(findPlaces),
    plan: timed(plan),
    board: timed(board),
    trip: timed(trip),
    reach: reach && timed(reach),
    findTrips: findTrips && timed(findTrips),
  };
}

export const meteredCache = (name: string, cache: Cache, meter: Meter): Cache => ({
  ...cache,
  async get<T>(...lookup: Parameters<Cache["get"]>) {
    const value = await cache.get<T>(...lookup);
    meter({ of: "cache", name, isHit: value !== undefined });
    return value;
  },
});
