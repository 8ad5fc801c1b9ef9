import type { Place } from "../model/place.ts";
import type { Credit } from "./reply.ts";

/**
 * Europe's cities and stations, known without asking any source. Its places have ids `station:...`, a position
 * and a zone; a station has its `uic` where known, and a city its main `stations`.
 */
export interface Gazetteer {
  /** To be shown wherever one of its places is. */
  readonly credit: Credit;
  /** The place with this station code (`FRPAR`) or UIC number. */
  byCode(text: string): Promise<Place | undefined>;
  /** Cities, in any language, and major stations that have exactly this name once it is folded. Best first. */
  byName(text: string): Promise<Place[]>;
  byId(id: string): Promise<Place | undefined>;
}
