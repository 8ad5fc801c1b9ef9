import { type Mode, modesPassing } from "../../../model/mode.ts";
import type { Place, PlaceKind, Position } from "../../../model/place.ts";
import type { Instant } from "../../../model/time.ts";
import type { BoardQuery, PlanQuery } from "../../../ports/source.ts";
import { type Run, stationRefOf } from "./ids.ts";
import { ptModesOf } from "./modes.ts";

/* The schema fixes the order of elements throughout. */

/** A request without its envelope, and so without a timestamp: equal questions are equal. */
export interface Question {
  kind: "LocationInformation" | "StopEvent" | "Trip" | "TripInfo";
  content: string;
}

const LANGUAGES = ["de", "fr", "it", "en"];
const PLACE_TYPES = { stop: "stop", address: "address", poi: "poi", city: "topographicPlace" } as const;
/** The service allows at least this long for any change, and can only be asked to add to its own times. */
export const SHORTEST_CHANGE_MINUTES = 2;

const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[&<>]/g, (char) => `&#${char.charCodeAt(0)};`);

const element = (name: string, ...children: string[]): string => `<${name}>${children.join("")}</${name}>`;

const leaf = (name: string, value: string | number | boolean | undefined): string =>
  value === undefined ? "" : element(name, escaped(String(value)));

const timeAt = (name: string, time: Instant): string => leaf(name, new Date(time).toISOString().replace(/\.\d+/, ""));

const geoPosition = ({ lat, lon }: Position): string =>
  element("GeoPosition", leaf("siri:Longitude", lon.toFixed(6)), leaf("siri:Latitude", lat.toFixed(6)));

/** The schema demands a name, which the service does not go by. What the traveller called the place stays here. */
const placeRef = (target: string): string => element("PlaceRef", target, element("Name", leaf("Text", "-")));

function refTo(place: Place): string {
  const ref = stationRefOf(place);
  return placeRef(!ref && place.position ? geoPosition(place.position) : leaf("siri:StopPointRef", ref));
}

function modeFilter(name: string, modes: Mode[] | undefined): string {
  const passing = modesPassing(modes);
  // `other` is whatever has no name here, so it cannot be asked for.
  if (passing.includes("other")) return "";
  return element(name, leaf("Exclude", false), ...ptModesOf(passing).map((mode) => leaf("PtMode", mode)));
}

export function spokenLanguage(tag: string | undefined): string | undefined {
  return LANGUAGES.find((language) => language === tag?.toLowerCase().split("-")[0]);
}

export function envelope({ kind, content }: Question, now: Instant, language: string | undefined): string {
  const timestamp = timeAt("siri:RequestTimestamp", now);
  const request = element(
    "siri:ServiceRequest",
    language ? element("siri:ServiceRequestContext", leaf("siri:Language", language)) : "",
    timestamp,
    leaf("siri:RequestorRef", "perron"),
    element(`OJP${kind}Request`, timestamp, content),
  );
  return (
    '<?xml version="1.0" encoding="UTF-8"?>' +
    '<OJP xmlns="http://www.vdv.de/ojp" xmlns:siri="http://www.siri.org.uk/siri" version="2.0">' +
    `${element("OJPRequest", request)}</OJP>`
  );
}

function locationQuestion(input: string, kinds: PlaceKind[], count: number): Question {
  const types = kinds.map((kind) => leaf("Type", PLACE_TYPES[kind]));
  const restrictions = element("Restrictions", ...types, leaf("NumberOfResults", count));
  return { kind: "LocationInformation", content: input + restrictions };
}

export const placesNamed = (text: string, kinds: PlaceKind[], count: number): Question =>
  locationQuestion(element("InitialInput", leaf("Name", text)), kinds, count);

export const placesNear = (position: Position, kinds: PlaceKind[], count: number): Question =>
  locationQuestion(element("InitialInput", geoPosition(position)), kinds, count);

export const stopByRef = (ref: string): Question =>
  locationQuestion(placeRef(leaf("siri:StopPointRef", ref)), ["stop"], 10);

export function stopEvents({ stop, time, arrivals, modes, towards, count }: BoardQuery): Question {
  const params = element(
    "Params",
    modeFilter("ModeFilter", modes),
    leaf("NumberOfResults", count),
    leaf("StopEventType", arrivals ? "arrival" : "departure"),
    leaf("IncludePreviousCalls", towards !== undefined && arrivals),
    leaf("IncludeOnwardCalls", towards !== undefined && !arrivals),
    leaf("UseRealtimeData", "explanatory"),
  );
  return { kind: "StopEvent", content: element("Location", refTo(stop), timeAt("DepArrTime", time)) + params };
}

export function trips(query: PlanQuery): Question {
  const time = timeAt("DepArrTime", query.time);
  const extraMinutes = Math.ceil(query.minTransferMinutes ?? 0) - SHORTEST_CHANGE_MINUTES;
  const params = element(
    "Params",
    modeFilter("ModeAndModeOfOperationFilter", query.modes),
    leaf("LevelEntranceOrBoardingAid", query.wheelchair || undefined),
    leaf("BikeTransport", query.bike || undefined),
    leaf("AdditionalTransferTime", extraMinutes > 0 ? `PT${extraMinutes}M` : undefined),
    leaf("NumberOfResults", query.count),
    leaf("UseRealtimeData", "explanatory"),
    leaf("TransferLimit", query.maxTransfers),
    leaf("IncludeIntermediateStops", true),
  );
  const origin = element("Origin", refTo(query.from), query.arriveBy ? "" : time);
  const destination = element("Destination", refTo(query.to), query.arriveBy ? time : "");
  return { kind: "Trip", content: origin + destination + params };
}

export function tripInfo({ day, journey }: Run): Question {
  const params = element(
    "Params",
    leaf("IncludeCalls", true),
    leaf("IncludeService", true),
    leaf("IncludeTrackProjection", false),
    leaf("IncludePlacesContext", true),
    leaf("IncludeSituationsContext", true),
  );
  return { kind: "TripInfo", content: leaf("JourneyRef", journey) + leaf("OperatingDayRef", day) + params };
}
