import type { Position } from "../../../model/place.ts";
import { JSON_TYPE } from "../../resources/family.ts";

/** The Altmarkt. Of places with the same name, the one nearest to it is meant. */
export const DRESDEN: Position = { lat: 51.05, lon: 13.738 };

export const DRESDEN_ZONE = "Europe/Berlin";

/** The three places of the context, each with the name that Perron keeps it under. */
export const SAVED_AS = { origin: "origin", location: "here", destination: "destination" } as const;

export type Field = keyof typeof SAVED_AS;

export const FIELDS = Object.keys(SAVED_AS) as Field[];

export const MEANINGS: Record<Field, string> = {
  origin: "where the user's journey starts",
  location: "where the user is now",
  destination: "where the user is going",
};

export const resourceOf = (field: Field) => ({
  uri: `dvb://user/${field}`,
  name: `user-${field}`,
  title: `User ${field}`,
  description: `Says ${MEANINGS[field]}.`,
  mimeType: JSON_TYPE,
});
