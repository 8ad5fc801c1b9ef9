import { addTo } from "../../lib/groups.ts";
import { metresBetween } from "../../model/place.ts";
import type { Stop } from "./records.ts";

const NEIGHBOUR_METRES = 400;
/** A little over `NEIGHBOUR_METRES`, so that neighbours lie in the same band of latitude or the next. */
const BAND_DEGREES = 0.004;

const PLATFORM_WORDS =
  "bahnsteige?|bstg|bussteig|steig|gleise?|gl|kante|platforms?|tracks?|stand|bay|stop|quais?|voies?|binari[oi]|" +
  "v[ií]as?|and[eé]n|perron|peron|spoor|spor|spår|läge|laituri|nástupiště";
const PLATFORM_SUFFIX = new RegExp(
  `[(\\[](?:(?:${PLATFORM_WORDS})(?!\\p{L})[^()[\\]]*|[a-z]?\\d{0,2}[a-z]?(?<=\\d[a-z]?)|[a-z])[)\\]]$`,
  "u",
);

const nameKey = (name: string): string =>
  name
    .toLowerCase()
    .replace(PLATFORM_SUFFIX, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

/**
 * The stop that stands for each stop's station. A stop without a parent joins the nearest same-named station
 * within reach, or else founds one. The busiest go first, and nothing joins through another member, so that
 * same-named stops along a road do not chain.
 */
export function groupStations(stops: readonly Stop[], callCounts: Int32Array): Int32Array {
  const station = Int32Array.from(stops, (stop) => stop.root);
  const roots = [...stops.keys()].filter((stop) => station[stop] === stop && !Number.isNaN(stops[stop]!.lat));
  roots.sort(
    (a, b) =>
      Number(stops[b]!.isStation) - Number(stops[a]!.isStation) ||
      callCounts[b]! - callCounts[a]! ||
      (stops[a]!.id < stops[b]!.id ? -1 : 1),
  );

  const founders = new Map<string, number[]>();
  for (const number of roots) {
    const stop = stops[number]!;
    const name = nameKey(stop.name);
    if (!name) continue;
    const band = Math.floor(stop.lat / BAND_DEGREES);
    let nearest = NEIGHBOUR_METRES;
    for (const near of stop.isStation ? [] : [band - 1, band, band + 1]) {
      for (const founder of founders.get(`${near} ${name}`) ?? []) {
        const metres = metresBetween(stop, stops[founder]!);
        if (metres >= nearest) continue;
        nearest = metres;
        station[number] = founder;
      }
    }
    if (station[number] === number) addTo(founders, `${band} ${name}`, number);
  }
  return station;
}
