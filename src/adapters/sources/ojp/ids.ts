import { type Place, stationOf } from "../../../model/place.ts";
import type { TripRef } from "../../../model/trip.ts";

export const SOURCE = "ojp";
/** What the schema allows in a reference to a stop. */
export const STOP_REF = /^[\w.:-]{1,100}$/;

export const stopId = (ref: string): string => `${SOURCE}:${ref}`;

/** The service's own reference, if the id is one of ours. */
export function stopRefOf(id: string): string | undefined {
  const ref = id.slice(SOURCE.length + 1);
  return id === stopId(ref) && STOP_REF.test(ref) ? ref : undefined;
}

export const stationRefOf = (place: Place): string | undefined => stopRefOf(stationOf(place));

/**
 * `8503000` for that number, for the SLOID `ch:1:sloid:3000` and for its platforms. Numbers abroad are left out:
 * the Swiss register and other sources give the same number to different stations.
 */
export function uicOf(ref: string): string | undefined {
  if (/^85\d{5}$/.test(ref)) return ref;
  const number = /^ch:1:sloid:(\d{1,5})(?::|$)/.exec(ref)?.[1];
  return number && `85${number.padStart(5, "0")}`;
}

/** The station that a platform's SLOID names. Any other reference stands for itself. */
export function stationOfPlatform(ref: string): string {
  const station = /^(ch:1:sloid:\d+):/.exec(ref)?.[1];
  return station ? (uicOf(station) ?? station) : ref;
}

export interface Run {
  /** The operating day, as `2027-02-01`. */
  day: string;
  journey: string;
}

export const tripRef = ({ day, journey }: Run): TripRef => ({ source: SOURCE, key: `${day}/${journey}` });

export function runOf({ source, key }: TripRef): Run | undefined {
  const [, day, journey] = /^(\d{4}-\d\d-\d\d)\/([^\s<>&\p{C}]{1,200})$/u.exec(key) ?? [];
  return source === SOURCE && day && journey ? { day, journey } : undefined;
}

/** By business organisation number: the railways that the formation service knows, with its codes for them. */
export const RAILWAYS = [
  { number: "11", name: "SBB", evu: "SBBP" },
  { number: "33", name: "BLS", evu: "BLSP" },
  { number: "53", name: "TPF", evu: "TPF" },
  { number: "65", name: "Thurbo", evu: "THURBO" },
  { number: "72", name: "RhB", evu: "RhB" },
  { number: "82", name: "SOB", evu: "SOB" },
  { number: "86", name: "Zentralbahn", evu: "ZB" },
];
