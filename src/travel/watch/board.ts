import type { Place } from "../../model/place.ts";
import type { ContextPlace } from "../../model/saved-context.ts";
import { load, placeIn } from "../context/context-store.ts";
import { savedName } from "../context/saved-places.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import type { Ports } from "../ports.ts";
import { askSources, sourcesFor } from "../sources/ask-sources.ts";
import { handOverStop } from "../sources/hand-over.ts";
import { boardFacts } from "./facts.ts";
import type { Locate, Subject } from "./poller.ts";

/** More than a board shows, so that a row which a delay pushes down is still seen. */
const ROWS_WATCHED = 30;

/** A name is resolved once. A saved place is looked up each time, so that the subscription moves with it. */
export function locateBoard(words: string, user: string | undefined, ports: Ports): Locate {
  let stop: Place | undefined;
  return async (context) => {
    if (!stop || savedName(words)) {
      const owner = { ...context, user };
      const saved = async (name: ContextPlace) => placeIn(await load(owner, ports), name, ports, owner);
      stop = await resolvePlace(words, ports, user ? { ...context, saved } : context);
    }
    return boardAt(stop, ports);
  };
}

function boardAt(stop: Place, ports: Ports): Subject {
  return {
    key: `board ${stop.id}`,
    async look(context) {
      const query = { time: ports.clock(), arrivals: false, count: ROWS_WATCHED };
      const { value } = await askSources(
        await sourcesFor({ places: [stop], time: query.time }, ports),
        context,
        async (source, turn) => source.board({ ...query, stop: await handOverStop(stop, source, turn) }, turn),
        ({ entries }) => entries.length === 0,
      );
      return { facts: boardFacts(value) };
    },
  };
}
