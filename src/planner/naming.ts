import { isTrain, MODES, type Mode } from "../model/mode.ts";
import type { Feed } from "../timetable/feed.ts";
import { stringAt } from "../timetable/strings.ts";

export interface TripName {
  mode: Mode;
  line: string;
  number?: string;
}

const NUMBERED = /^(\p{L}{0,5})[\s-]*0*(\d{1,6})$/u;
const CATEGORY = /^\p{Lu}[\p{L}-]{0,5}$/u;
/** A longer "short name" is a description of the route. */
const LONGEST_LINE = 16;

/** Some railways put the train number where the destination belongs. */
export const isNumber = (sign: string): boolean => /^\d{3,6}$/.test(sign);

/** What a trip is called. Feeds spread the category, the line and the train number over their columns as they please. */
export function nameOf(
  { trips, routes }: Feed,
  trip: number,
  tripName = stringAt(trips.shortName, trip),
  sign = stringAt(trips.signs, trips.sign[trip]!),
): TripName {
  const mode = MODES[trips.mode[trip]!]!;
  const route = trips.route[trip]!;
  const routeName = stringAt(routes.shortName, route) || stringAt(routes.longName, route);

  const [, prefix, digits] = NUMBERED.exec(tripName) ?? [];
  const category = prefix || (CATEGORY.test(tripName) ? tripName : "");
  const isLine = routeName !== "" && routeName.length <= LONGEST_LINE;
  const line = isLine ? routeName : category || routeName || tripName || mode.replace("_", " ");

  // A bus's or a tram's trip number is the operator's business and shows on no vehicle.
  const number = isTrain(mode) || mode === "coach" ? (digits ?? (isNumber(sign) ? sign : undefined)) : undefined;
  const repeatsLine = number !== undefined && NUMBERED.exec(line)?.[2] === number;
  return number === undefined || repeatsLine ? { mode, line } : { mode, line, number };
}
