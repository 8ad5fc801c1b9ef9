import type { Mode } from "../mode.ts";
import type { Pass } from "../pass.ts";
import type { Position } from "../place.ts";

/*
 * As of December 2026, from copies of these pages, most of them undated. What they leave open is unknown.
 *
 * Deutschlandticket  bahn.de (FAQ on validity), deutschlandticket.de/legal/tariff, inside-digital.de (steam railways),
 *                    bahnreise-wiki.de (Deutschlandticket Geltungsbereich, Grenzbahnhöfe Deutschland)
 * Klimaticket Ö      klimaticket.at, verkehrsgewebe.at/netz/ktoe, subtext.at/2022/10/1-jahr-klimaticket (border stations)
 * GA                 rhb.ch (GA), Wikipedia's article Generalabonnement (exceptions, border stations)
 */

/** Vehicles of these modes, and if `named` is given, only those whose line or operator it matches. */
export interface Vehicles {
  modes?: readonly Mode[];
  named?: RegExp;
}

/** The first list that a vehicle is in decides. One that is in none is unknown. */
export interface Rules {
  /** The time zones of its territory. */
  zones: readonly string[];
  refused: readonly Vehicles[];
  doubtful: readonly Vehicles[];
  valid: readonly Vehicles[];
}

const FLIX = { named: /flix|^FLX(?![a-z])/im };
const TOURIST = { named: /museum|nostalgi|dampf|historisch|sightseeing/i };
const URBAN = { modes: ["metro", "tram", "bus"] } as const;
/** Feeds class all sorts as regional, so it takes a local train's name too. */
const LOCAL_TRAINS = {
  modes: ["regional", "suburban"],
  named: /^(?:R|RB|RE|REX|IRE|MEX|FEX|CJX|RS|S)(?!\p{L})|^DB Regio|S-Bahn/imu,
} as const;
const DAY_TRAINS = ["high_speed", "long_distance", "regional", "suburban"] as const;

export const RULES: Record<Pass, Rules> = {
  deutschlandticket: {
    zones: ["Europe/Berlin", "Europe/Busingen"],
    refused: [
      FLIX,
      { modes: ["high_speed", "long_distance", "night", "coach"] },
      { modes: ["regional", "suburban", "rail", "other"], named: /^(?:ICE|IC|ECE?|RJX?|NJ|EN|TGV)(?!\p{L})/imu },
      { named: /^westbahn|regiojet|blabla/im },
    ],
    doubtful: [
      TOURIST,
      { named: /DB Fernverkehr|ilztalbahn|hanseatische eisenbahn/i },
      // Steam railways, with a supplement or a section left out.
      { named: /schmalspur|molli|rasender roland|bäderbahn|pressnitztal|^(?:SDG|SOEG|HSB)\b/im },
    ],
    valid: [LOCAL_TRAINS, URBAN],
  },
  klimaticket: {
    zones: ["Europe/Vienna"],
    refused: [
      FLIX,
      { named: /city airport train|^CAT(?![a-z])|reblaus|(?:schafberg|schneeberg|achensee|wachau|waldviertel)bahn/im },
    ],
    doubtful: [TOURIST, { named: /airport ?(?:lines|bus)|blabla/i }, { modes: ["bus"], named: /regiojet/i }],
    valid: [LOCAL_TRAINS, URBAN, { modes: DAY_TRAINS, named: /^(?:Ö|OE?)BB|westbahn|regiojet/im }],
  },
  ga: {
    zones: ["Europe/Zurich", "Europe/Vaduz"],
    refused: [FLIX],
    doubtful: [TOURIST, { named: /(?:glacier|bernina) ?express|^(?:GEX|BEX|PE)(?![a-z])|blabla/im }],
    // Mountain railways run as regional trains, and most of them are not included.
    valid: [
      URBAN,
      { modes: ["suburban"] },
      { modes: DAY_TRAINS, named: /\b(?:SBB|CFF|FFS|RhB)\b|schweizerische bundesbahnen|rhätische bahn/i },
    ],
  },
};

export interface BorderStation extends Position {
  /** The pass of the country that it lies in. */
  home?: Pass;
  /** The pass that is valid on trains from across the border up to here. */
  guest: Pass;
}

export const BORDER_STATIONS: Record<string, BorderStation> = {
  "Salzburg Hbf": { lat: 47.813, lon: 13.046, home: "klimaticket", guest: "deutschlandticket" },
  Kufstein: { lat: 47.583, lon: 12.166, home: "klimaticket", guest: "deutschlandticket" },
  Schaffhausen: { lat: 47.698, lon: 8.633, home: "ga", guest: "deutschlandticket" },
  "Passau Hbf": { lat: 48.574, lon: 13.451, home: "deutschlandticket", guest: "klimaticket" },
  Sopron: { lat: 47.678, lon: 16.587, guest: "klimaticket" },
  Brennero: { lat: 47.002, lon: 11.505, guest: "klimaticket" },
  Konstanz: { lat: 47.659, lon: 9.177, home: "deutschlandticket", guest: "ga" },
  Annemasse: { lat: 46.199, lon: 6.236, guest: "ga" },
  Delle: { lat: 47.505, lon: 7.011, guest: "ga" },
  Domodossola: { lat: 46.115, lon: 8.296, guest: "ga" },
  Tirano: { lat: 46.215, lon: 10.167, guest: "ga" },
};
