import type { Context } from "../../../travel/questions.ts";
import { optionalTime } from "../../shapes/fields.ts";
import { shapePlace } from "../../shapes/place.ts";
import type * as Public from "./schema.ts";

export function shapeContext(context: Context): Public.Context {
  const { home, work, here, hereUntil, origin, destination, wheelchair, bike, passes, language } = context;
  return {
    home: home && shapePlace(home),
    work: work && shapePlace(work),
    here: here && shapePlace(here),
    here_until: here && optionalTime(hereUntil, here.zone),
    origin: origin && shapePlace(origin),
    destination: destination && shapePlace(destination),
    wheelchair,
    bike,
    passes,
    language,
  };
}
