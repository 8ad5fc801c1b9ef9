import { metresBetween, type Place, type PlaceKind } from "../../../model/place.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { PlaceMatch, PlaceQuery } from "../../../ports/source.ts";
import { answer, unreadableNotes } from "./answer.ts";
import { ask, type Ojp } from "./client.ts";
import { isInArea, outsideArea } from "./coverage.ts";
import { stationOfPlatform, stopId, uicOf } from "./ids.ts";
import { readPlaces } from "./read-places.ts";
import { placesNamed, placesNear, stopByRef } from "./requests.ts";

/** A search by name knows no position, so it needs more results to find the near ones among. */
const NAMESAKES = 50;

export async function stopWithRef(ojp: Ojp, ref: string, context: RequestContext): Promise<Place | undefined> {
  const stationRef = stationOfPlatform(ref);
  const uic = uicOf(stationRef);
  const { rows } = await ask(ojp, stopByRef(stationRef), context, readPlaces);
  const station = rows.find((place) => place.id === stopId(stationRef) || (uic && place.uic === uic));
  if (!station || stationRef === ref) return station;
  return { ...station, member: { ...station, id: stopId(ref), stationId: station.id } };
}

function questionFor({ text, near, kind, limit }: PlaceQuery) {
  if (text !== undefined) {
    const kinds: PlaceKind[] = kind ? [kind] : ["stop", "address", "poi"];
    return placesNamed(text, kinds, near ? Math.max(limit, NAMESAKES) : limit);
  }
  if (!near || !isInArea(near)) throw outsideArea();
  return placesNear(near, [kind ?? "stop"], limit);
}

export async function findPlaces(ojp: Ojp, query: PlaceQuery, context: RequestContext): Promise<Answer<PlaceMatch[]>> {
  const { text, near, kind, radiusMetres = Infinity } = query;
  const { rows, unreadable } = await ask(ojp, questionFor(query), context, readPlaces);
  const metres = ({ position }: Place) => (near && position ? metresBetween(near, position) : Infinity);
  const places = rows.filter((place) => (!kind || place.kind === kind) && (!near || metres(place) <= radiusMetres));
  if (text === undefined) places.sort((a, b) => metres(a) - metres(b));
  const matches = places.slice(0, query.limit).map((place) => ({ place }));
  return answer(matches, unreadableNotes(unreadable));
}
