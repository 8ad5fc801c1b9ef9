import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { Alert } from "../../../model/trip.ts";
import { group, LongText, many, Time } from "./xml.ts";

export interface Situation {
  number: string;
  alert: Alert;
  /** References of the stops that it is about. */
  stops: string[];
}

const Affects = group({
  StopPoints: group({ AffectedStopPoint: many(z.object({ StopPointRef: z.string().optional() })) }).optional(),
  StopPlaces: group({ AffectedStopPlace: many(z.object({ StopPlaceRef: z.string().optional() })) }).optional(),
}).optional();

const part = (name: string) =>
  many(group({ [name]: LongText.optional() })).transform((parts) => parts.map((found) => found[name]));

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
  Summary: LongText.optional(),
  Description: LongText.optional(),
  Affects,
  PublishingActions: group({ PublishingAction: many(Action) }).optional(),
});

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
  ];
  const affected = [situation.Affects, ...actions.map((action) => action.PublishAtScope?.Affects)];
  return {
    number: situation.SituationNumber,
    alert: {
      title: plainText(content?.SummaryContent[0] || situation.Summary || untitled, 200),
      text: plainText(details.flat().join(" "), 1000) || undefined,
      from: situation.ValidityPeriod[0]?.StartTime,
      until: situation.ValidityPeriod.at(-1)?.EndTime,
      url: content?.InfoLink.map((link) => link.Uri).find((uri) => /^https?:\/\/[!#-;=?-~]{1,500}$/.test(uri ?? "")),
    },
    stops: affected.flatMap((affects) => [
      ...(affects?.StopPoints?.AffectedStopPoint ?? []).flatMap((stop) => stop.StopPointRef ?? []),
      ...(affects?.StopPlaces?.AffectedStopPlace ?? []).flatMap((stop) => stop.StopPlaceRef ?? []),
    ]),
  };
}
