import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import type { Journey, Leg } from "../../../model/journey.ts";
import type { Mode } from "../../../model/mode.ts";
import type { Notice } from "../../../model/notice.ts";
import { instantIn } from "../../../model/time.ts";
import { listOf, NAME, SELLER } from "./api.ts";
import { EraPlace, placeOf } from "./places.ts";
import { Requirements } from "./travellers.ts";

const Text = z.string().nullish();

const Segment = z.object({
  id: z.string(),
  origin: EraPlace,
  destination: EraPlace,
  departure: z.string(),
  arrival: z.string(),
  operatingCarrier: Text,
  // The specification has an object where its examples have a word.
  type: z.union([z.string(), z.object({ type: Text }).transform(({ type }) => type)]).nullish(),
  vehicle: z.object({ type: Text, reference: Text, lineName: z.object({ text: Text }).nullish() }).nullish(),
});

/** One way of getting there. */
export const Solution = z.object({
  id: z.string(),
  segments: z.tuple([Segment], Segment),
  segmentConnections: listOf(z.object({ nextSegmentId: Text, warning: z.object({ code: Text }).nullish() })),
  travelerInformationRequired: Requirements,
});

/** A vehicle's `type` is one of these, or else its brand, such as `TGV INOUI`. */
const KINDS = new Map<string, Mode>([
  ["High-Speed", "high_speed"],
  ["Inter-City", "long_distance"],
  ["Branch-Line/Regional", "regional"],
  ["Night-Train", "night"],
]);

export const journeyOf = ({ segments: [first, ...rest] }: z.infer<typeof Solution>): Journey => ({
  legs: [legOf(first), ...rest.map(legOf)],
});

/** Rail Europe sells changes that it knows to be too short. */
export const warningsOf = ({ segments, segmentConnections }: z.infer<typeof Solution>): Notice[] =>
  segmentConnections
    .filter(({ warning }) => warning?.code === "era-offers-connection-too-short")
    .flatMap(({ nextSegmentId }) => segments.filter(({ id }) => id === nextSegmentId))
    .map(({ origin, departure }) => ({
      code: "seller_warns_of_change",
      seller: NAME,
      stop: origin.label,
      clock: departure.slice(11, 16),
    }));

function legOf(segment: z.infer<typeof Segment>): Leg {
  const { origin, destination, vehicle, operatingCarrier } = segment;
  const from = { stop: placeOf(origin), departure: { planned: instantIn(segment.departure, origin.timezone) } };
  const to = { stop: placeOf(destination), arrival: { planned: instantIn(segment.arrival, destination.timezone) } };
  if (segment.type === "walk") return { kind: "walk", from, to };

  const kind = KINDS.get(vehicle?.type ?? "");
  const brand = kind ? undefined : vehicle?.type;
  const isMetro = segment.type === "london_underground";
  return {
    kind: "ride",
    ref: { source: SELLER, key: segment.id },
    mode: isMetro ? "metro" : (kind ?? "rail"),
    line: plainText(vehicle?.lineName?.text || brand || operatingCarrier || (isMetro ? "Underground" : "Train")),
    number: plainText(vehicle?.reference ?? "").replace(/^\p{L}+ ?(?=\d+$)/u, "") || undefined,
    operator: plainText(operatingCarrier ?? "") || undefined,
    from,
    to,
    stops: [],
  };
}
