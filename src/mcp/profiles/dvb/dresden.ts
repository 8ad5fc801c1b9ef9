import type { Position } from "../../../model/place.ts";

/** The Altmarkt. Of places with the same name, the one nearest to it is meant. */
export const DRESDEN: Position = { lat: 51.05, lon: 13.738 };

export const DRESDEN_ZONE = "Europe/Berlin";
