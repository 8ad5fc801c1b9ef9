import * as z from "zod/v4";
import { inOneLine, NO_SERVICE, type Period } from "../../../model/alert.ts";
import { shortened } from "../../../model/shortened.ts";
import type { Alert } from "../../../model/trip.ts";
import { stationOfPlatform, uicOf } from "./ids.ts";
import { AlertText, group, many, Time } from "./xml.ts";

export interface Situation {
  number: string;
  alert: Alert;
  /** The alert runs from the first to the last, with the gaps between them. */
  periods: Period[];
  /** References of the stops that it is about. */
  stops: string[];
  /** It is about its stops as such, and not about a line that passes them. */
  isAboutStops: boolean;
}

const Affects = group({
  StopPoints: group({ AffectedStopPoint: many(z.object({ StopPointRef: z.string().optional() })) }).optional(),
  StopPlaces: group({ AffectedStopPlace: many(z.object({ StopPlaceRef: z.string().optional() })) }).optional(),
}).optional();

const part = (name: string) =>
  many(group({ [name]: AlertText.optional() })).transform((parts) => parts.map((found) => found[name]));

const Content = group({
  SummaryContent: part("SummaryText"),
  DescriptionContent: part("DescriptionText"),
  ReasonContent: part("ReasonText"),
  ConsequenceContent: part("ConsequenceText"),
  DurationContent: part("DurationText"),
  RecommendationContent: part("RecommendationText"),
  InfoLink: many(group({ Uri: z.string().optional() })),
});

const Action = group({
  PublishAtScope: group({ Affects }).optional(),
  PassengerInformationAction: many(group({ TextualContent: many(Content) })),
});

const SituationXml = z.object({
  SituationNumber: z.string(),
  ValidityPeriod: many(group({ StartTime: Time.optional(), EndTime: Time.optional() })),
  ScopeType: z.string().optional(),
  Summary: AlertText.optional(),
  Description: AlertText.optional(),
  Affects,
  Consequences: group({ Consequence: many(group({ Condition: many(z.string()) })) }).optional(),
  PublishingActions: group({ PublishingAction: many(Action) }).optional(),
});

/** Of SIRI's conditions. Which rides they stop is for the service to say, by its own `Cancelled`. */
const NOT_RUNNING = ["cancelled", "noService", "tripCancellation", "lineCancellation"];

const STOP_SCOPES = ["stopPoint", "stopPlace", "stopPlaceComponent"];

export function toSituation(xml: unknown, untitled: string): Situation {
  const situation = SituationXml.parse(xml);
  const actions = situation.PublishingActions?.PublishingAction ?? [];
  const [content] = actions.flatMap((action) => action.PassengerInformationAction).flatMap((it) => it.TextualContent);
  const details = [
    content?.DescriptionContent ?? situation.Description,
    content?.ReasonContent,
    content?.ConsequenceContent,
    content?.DurationContent,
    content?.RecommendationContent,
  ].flat();
  const summary = [content?.SummaryContent[0], situation.Summary].find((text) => text?.words);
  const links = [
    ...(content?.InfoLink ?? []).map(({ Uri }) => Uri),
    ...[summary, ...details].map((text) => text?.link),
  ];
  const affected = [situation.Affects, ...actions.map((action) => action.PublishAtScope?.Affects)];
  const conditions = situation.Consequences?.Consequence.flatMap(({ Condition }) => Condition) ?? [];
  return {
    number: situation.SituationNumber,
    alert: {
      title: shortened(summary?.words ?? untitled, 200),
      text: inOneLine(details.map((text) => text?.words)) || undefined,
      effect: conditions.some((condition) => NOT_RUNNING.includes(condition)) ? NO_SERVICE : undefined,
      from: situation.ValidityPeriod[0]?.StartTime,
      until: situation.ValidityPeriod.at(-1)?.EndTime,
      url: links.find((uri) => /^https?:\/\/[!#-;=?-~]{1,500}$/.test(uri ?? "")),
    },
    periods: situation.ValidityPeriod.map(({ StartTime = -Infinity, EndTime = Infinity }) => ({
      start: StartTime,
      end: EndTime,
    })),
    isAboutStops: STOP_SCOPES.includes(situation.ScopeType ?? ""),
    stops: affected.flatMap((affects) => [
      ...(affects?.StopPoints?.AffectedStopPoint ?? []).flatMap((stop) => stop.StopPointRef ?? []),
      ...(affects?.StopPlaces?.AffectedStopPlace ?? []).flatMap((stop) => stop.StopPlaceRef ?? []),
    ]),
  };
}

const station = (ref: string) => uicOf(ref) ?? stationOfPlatform(ref);

/** Newer replies leave `Affects` empty, and name the stops only in the summary. */
export function concernsStop({ stops, isAboutStops, alert }: Situation, ref: string, name: string): boolean {
  if (stops.length > 0) return stops.some((other) => station(other) === station(ref));
  return isAboutStops && name !== "" && namesWhole(alert.title, name);
}

/** As in "Wangen bei Olten", which is another stop than "Olten". */
const BEGAN_BEFORE = /(?:[\p{L}\d/-]| (?:bei|b\.|près|presso) )$/u;

/** "Bern" is not named by "Bern Wankdorf" or "Bern, Bahnhof", while a name that has its comma may be one of a list. */
function namesWhole(words: string, name: string): boolean {
  const goesOn = name.includes(",") ? /^(?:[\p{L}\d/-]| [\p{Lu}(])/u : /^(?:[\p{L}\d/,-]| [\p{Lu}(])/u;
  const parts = words.split(name);
  return parts.some((after, at) => at > 0 && !goesOn.test(after) && !BEGAN_BEFORE.test(parts[at - 1] ?? ""));
}
