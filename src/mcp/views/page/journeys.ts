import { dotted } from "./dom.ts";
import { dateTimeText } from "./formats.ts";
import { asOf, framed, placeholder } from "./frame.ts";
import type { View } from "./host.ts";
import { journeyOf } from "./journey.ts";
import { words } from "./language.ts";
import type { PlanReply } from "./replies.ts";
import { axisFor, scaleOf } from "./timeline.ts";

export const journeysView: View<PlanReply> = (reply) => () => {
  const { from, via, to, journeys, arrive_by: arriveBy } = reply;
  const frame = arriveBy ?? reply.time ?? reply.now;
  const heading = {
    kicker: dotted(arriveBy ? words.arriveBy : words.journeys, dateTimeText(frame)),
    title: [from, via, to].flatMap((place) => place?.name ?? []).join(" → "),
    aside: asOf(reply),
  };
  if (journeys.length === 0) return framed(reply, heading, placeholder(words.nothingFound));
  const axis = axisFor(journeys);
  const timelines = journeys.map((journey, index) => journeyOf(journey, { id: `journey-${index}`, axis, frame }));
  return framed(reply, heading, scaleOf(axis), timelines);
};
