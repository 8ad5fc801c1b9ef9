import * as z from "zod/v4";
import { type Catalogue, wordingOf } from "../../../i18n/catalogue.ts";
import type { Place } from "../../../model/place.ts";
import { stationOfPlatform, stopId } from "./ids.ts";
import { stopAt, toPlace } from "./read-places.ts";
import { type Situation, toSituation } from "./read-situations.ts";
import { group, many } from "./xml.ts";

/** What the results of one reply refer to. */
export interface ResponseContext {
  stop(ref: string, name: string): Place;
  situations: Map<string, Situation>;
  /** For an alert that comes without words, in the language of the others. */
  titles: Catalogue["common"]["alerts"];
}

const ContextXml = group({
  Places: group({ Place: many(z.unknown()) }).optional(),
  Situations: group({ PtSituation: many(z.unknown()) }).optional(),
}).optional();

/** Results stand without their context, so an unreadable part of it costs only a position or an alert's text. */
function readable<T>(rows: unknown[] | undefined, read: (row: unknown) => T): T[] {
  return (rows ?? []).flatMap((row) => {
    try {
      return [read(row)];
    } catch {
      return [];
    }
  });
}

export function toContext(xml: unknown, language?: string): ResponseContext {
  const context = ContextXml.parse(xml);
  const { alerts: titles } = wordingOf(language).common;
  const situations = readable(context?.Situations?.PtSituation, (row) => toSituation(row, titles.unexplained));
  const places = new Map(readable(context?.Places?.Place, toPlace).map((place) => [place.id, place]));
  return {
    stop(ref, name) {
      const listed = places.get(stopId(ref));
      if (listed) return { ...listed, name: name || listed.name };
      return stopAt(ref, name, places.get(stopId(stationOfPlatform(ref)))?.position);
    },
    situations: new Map(situations.map((it) => [it.number, it])),
    titles,
  };
}
