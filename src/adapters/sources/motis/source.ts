import { type Clock, DAY } from "../../../model/time.ts";
import type { Asking } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { Source } from "../../../ports/source.ts";
import type { Connect } from "../../http/http.ts";
import { serviceStatus } from "../../http/status.ts";
import type { Api, Found } from "./api.ts";
import { SOURCE, stopIdOf } from "./ids.ts";
import { instanceAt } from "./instance.ts";

/** Transitous, or with a `url` the operator's own MOTIS. The readers of its replies load on first use. */
export function motisSource({ connect, clock, url }: { connect: Connect; clock: Clock; url?: string }): Source {
  const { service, credit, coverage, covers } = instanceAt(url);
  const http = connect(service);
  const api = (asking: Asking): Api => ({ http, name: service.name, asking });
  const credited = <T>({ value, notes }: Found<T>): Answer<T> => ({
    value,
    credits: [credit],
    notes: [...new Set(notes)],
  });

  return {
    name: SOURCE,
    owns: async (place) => stopIdOf(place.id) !== undefined,
    async coverage({ id, position }, time) {
      if (!stopIdOf(id) && !covers(position)) return "none";
      return Math.abs(time - clock()) <= DAY ? "live" : "timetable";
    },
    async place(id, asking) {
      const stopId = stopIdOf(id);
      if (!stopId) return undefined;
      const { stopWithId } = await import("./stops.ts");
      return (await stopWithId(stopId, api(asking)))?.place;
    },
    async findPlaces(query, asking) {
      const { findPlaces } = await import("./places.ts");
      return credited(await findPlaces(query, api(asking)));
    },
    async plan(query, asking) {
      const { plan } = await import("./plan.ts");
      return credited(await plan(query, api(asking)));
    },
    // Its `via` is a list of stop ids with commas between them.
    plansVia: ({ place }) => stopIdOf(place.id)?.includes(",") === false,
    async reach(query, asking) {
      const { reach } = await import("./reach.ts");
      return credited(await reach(query, api(asking)));
    },
    async board(query, asking) {
      const { board } = await import("./board.ts");
      return credited(await board(query, api(asking)));
    },
    async trip(ref, asking) {
      const { trip } = await import("./trip.ts");
      return credited(await trip(ref, api(asking)));
    },
    status: async () => [serviceStatus({ ...credit, coverage }, http.health())],
  };
}
