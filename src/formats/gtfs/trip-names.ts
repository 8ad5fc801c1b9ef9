import { numberInSign, readTripName, showsNumber } from "../../model/line.ts";
import { isTrain, type Mode } from "../../model/mode.ts";
import { tripMode } from "../../model/route-types.ts";
import { specialBus } from "../../model/special-buses.ts";
import { brandIn, compact, isCategory, modeOfName } from "../../model/train-categories.ts";
import type { Service } from "../../model/trip.ts";
import type { Route, Trip } from "../../timetable/build/records.ts";
import type { Parts } from "./parts.ts";

/** A longer "short name" is a description of the route. */
const LONGEST_LINE = 16;
/** A train's route such as `633B` shows on no screen. */
const INTERNAL_CODE = /^\d{3}[A-Z]$/;
const PLACEHOLDER = /^(?:inconnu|unknown|unbekannt|null|none|n\/a|[^\p{L}\p{N}]*)$/iu;
/** As in `R: Arad - Deva`. */
const CATEGORY_AND_COURSE = /^(\p{Lu}[\p{Lu}-]{0,5}):\s/u;
/** SNCF gives each brand stops of its own, and names it nowhere else. */
const BRAND_IN_STOP_ID = /^StopPoint:OCE(\D+)-\d+$/;
const BRANDS: Record<string, string> = { Lyria: "TGV Lyria", "Train TER": "TER", Train: "" };
/** A railway's name for whatever it runs by road. */
const BY_ROAD = /^(?:(?:auto)?(?:bus|bús|buss|car)|SEV|ZKA|NAD)(?!\p{L})/iu;
const BARE_BUS = /^(?:auto)?(?:bus|bús|buss|car)(?: TER)?$/i;

/**
 * Gives each trip the line, number and mode by which travellers know it. Feeds spread the brand, the line and the
 * train number over their columns as they please.
 */
export function nameTrips(parts: Parts): void {
  const { stops, routes, trips, signs, schedule } = parts;
  const fleets = fleetsOf(routes.list, trips.list);
  const ids = idsAsNumbers(parts);
  const brands = stops.list.map(({ id }) => {
    const brand = BRAND_IN_STOP_ID.exec(id)?.[1] ?? "";
    return Object.hasOwn(BRANDS, brand) ? BRANDS[brand]! : brand;
  });
  // Trips that differ only in their numbers are named alike, and a feed has few kinds of them.
  const kinds = new Map<string, Kind>();
  const numbersInSigns = signs.texts.map(numberInSign);

  trips.list.forEach((trip, index) => {
    const route = routes.list[trip.route]!;
    const brand = brands[schedule.workings[index]?.pattern.stops[0] ?? -1] ?? "";
    const stated = readTripName(trip.shortName);
    const own = stated.number === undefined ? { ...numbersInSigns[trip.sign], ...stated } : stated;
    const label = own.line ?? own.category ?? (own.number === undefined ? trip.shortName : "");
    const key = `${trip.route} ${trip.sign * Number(!numbersInSigns[trip.sign])} ${brand}\n${label}`;
    let kind = kinds.get(key);
    if (!kind) {
      const hasCategory = own.line === undefined && own.category !== undefined;
      kind = kindOf(route, { brand, label, hasCategory, sign: signs.texts[trip.sign]! }, fleets.get(route.agencyId)!);
      kinds.set(key, kind);
    }
    trip.mode = kind.mode;
    trip.replaces = kind.replaces;
    trip.railwayBus = kind.railwayBus;
    trip.school = kind.school;
    trip.line = kind.line;
    if (!showsNumber(kind)) return;
    const number = own.number ?? ids?.[index] ?? "";
    if (own.line !== undefined || number !== kind.digits) trip.number = number;
    else if (own.category && kind.isPrefixed) [trip.line, trip.number] = [own.category, number];
  });
}

interface Kind extends Pick<Service, "mode" | "line" | "replaces" | "railwayBus" | "school"> {
  /** Those of the line. */
  digits?: string;
  /** The route has only the digits, and the trip gave the letters. */
  isPrefixed: boolean;
}

interface Clues {
  brand: string;
  /** The trip's own name without its number. */
  label: string;
  hasCategory: boolean;
  sign: string;
}

function kindOf(route: Route, clues: Clues, fleet: Fleet): Kind {
  const { brand, label, sign } = clues;
  const { shortName, longName, description, operator } = route;
  const isRailway = isTrain(route.mode);
  const line = lineOf(route, clues);
  const isBus = isRailway && [brand, shortName, label].some((name) => BY_ROAD.test(name));
  const branded = (isRailway && (brandIn(longName) ?? brandIn(operator))) || "";
  // The route before the trip, whose name may be a code with a letter that means something else.
  const names = [line, shortName, label, isCategory(description) ? description : "", branded];
  const mode = isBus ? "bus" : tripMode(route.mode, ...names);
  const ofRailway = isBus || (BY_ROAD.test(brand) && fleet.hasTrains) || (BARE_BUS.test(line) && fleet.isMostlyTrains);
  const hasTrainsName = !BY_ROAD.test(line) && modeOfName(line) !== undefined && fleet.trainLines.has(compact(line));
  return {
    mode,
    line: line || mode.replace("_", " "),
    digits: readTripName(line).number,
    isPrefixed: line === `${label} ${shortName}`,
    ...specialBus(mode, {
      names: [line, shortName, longName, description, label, sign],
      routeType: route.type,
      stated: hasTrainsName ? "replacement" : undefined,
      ofRailway,
      usually: fleet.onRails,
    }),
  };
}

function lineOf({ shortName, longName, operator, mode }: Route, { brand, label, hasCategory }: Clues): string {
  const isRailway = isTrain(mode);
  const isInternal = (isRailway || brand !== "") && INTERNAL_CODE.test(shortName);
  const [short, long] = [isInternal ? "" : shortName, longName].map((name) =>
    PLACEHOLDER.test(name) ? "" : name.replace(/[\s-]+$/, ""),
  ) as [string, string];
  if (brand) return /^\p{Lu}{1,2}\d{0,3}\+?$/u.test(short) && !brand.includes(short) ? `${brand} ${short}` : brand;

  const name = short || long;
  const category = CATEGORY_AND_COURSE.exec(name)?.[1];
  if (isRailway && category) return hasCategory ? label : category;
  if (isRailway && hasCategory && /^\d+$/.test(short) && isCategory(label)) return `${label} ${short}`;
  const isOwnName = hasCategory || /^\p{L}{1,5} ?\d/u.test(label);
  const isCourse = isRailway && /\s[-–]+\s/.test(name);
  if (name !== "" && name.length <= LONGEST_LINE && !isCourse) return name;
  if (isOwnName) return label;
  return (isRailway && (brandIn(name) ?? brandIn(operator))) || name || label;
}

/** What an operator runs, which tells what its buses are for. */
interface Fleet {
  hasTrains: boolean;
  isMostlyTrains: boolean;
  /** In compact form. */
  trainLines: Set<string>;
  onRails?: Service["replaces"];
}

function fleetsOf(routes: readonly Route[], trips: readonly Trip[]): Map<string, Fleet> {
  const tripCounts = new Int32Array(routes.length);
  for (const { route } of trips) tripCounts[route]!++;
  const fleets = new Map<string, Fleet & { lead: number; modes: Set<Mode> }>();
  routes.forEach(({ agencyId, mode, shortName }, route) => {
    const fleet = fleets.get(agencyId) ?? {
      hasTrains: false,
      isMostlyTrains: false,
      trainLines: new Set(),
      lead: 0,
      modes: new Set(),
    };
    fleets.set(agencyId, fleet);
    fleet.lead += isTrain(mode) ? tripCounts[route]! : -tripCounts[route]!;
    fleet.isMostlyTrains = fleet.lead > 0;
    fleet.modes.add(isTrain(mode) ? "rail" : mode);
    fleet.hasTrains = fleet.modes.has("rail");
    fleet.onRails = (["rail", "tram", "metro"] as const).find((one) => fleet.modes.has(one));
    if (isTrain(mode)) fleet.trainLines.add(compact(shortName));
  });
  return fleets;
}

/** Fewer trains that share their ends with another prove nothing. */
const FEWEST_COMPARED = 20;

/**
 * The trips' ids, if they are the train numbers. That is so where trips are named by category alone and the ids
 * behave as railways number: odd one way and even the other, with wide gaps that no mere count would leave.
 */
function idsAsNumbers({ trips, schedule }: Parts): string[] | undefined {
  if (!trips.list.every(({ shortName }) => /^\p{Lu}[\p{L}-]{0,5}$/u.test(shortName))) return undefined;
  const ids = [...trips.numbers.keys()];
  if (!ids.every((id) => /^[1-9]\d{0,4}$/.test(id))) return undefined;
  const numbers = ids.map(Number);
  const span = numbers.reduce((a, b) => Math.max(a, b)) - numbers.reduce((a, b) => Math.min(a, b));
  const parities = new Map<string, number>();
  let [compared, agreeing] = [0, 0];
  schedule.workings.forEach((working, trip) => {
    if (!working) return;
    const ends = `${working.pattern.stops[0]} ${working.pattern.stops.at(-1)}`;
    if (parities.has(ends)) compared++;
    if (parities.get(ends) === numbers[trip]! % 2) agreeing++;
    parities.set(ends, numbers[trip]! % 2);
  });
  return compared >= FEWEST_COMPARED && agreeing >= 0.95 * compared && span > 3 * ids.length ? ids : undefined;
}
