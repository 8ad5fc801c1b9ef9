import { plainText, tidyId } from "../../../../lib/text.ts";
import type { Coach, Formation } from "../../../../model/trip.ts";
import type { FormationsReply } from "../../../../travel/trip/formations.ts";
import { optionalList, optionalText } from "../../../shapes/fields.ts";

const CLASSES = { first: "1", second: "2", mixed: "1/2" };
const TYPES = ["locomotive", "restaurant"];

export function presentFormation({ trip, formations }: FormationsReply, { journeyId }: { journeyId: string }) {
  const [first, ...later] = formations.map((formation) => formation && shapeComposition(formation));
  return {
    journeyId: tidyId(journeyId),
    trainNumber: optionalText(trip.number),
    line: plainText(trip.line),
    cancelled: trip.cancelled || undefined,
    composition: first,
    laterCompositions: optionalList(later.filter((composition) => composition !== undefined)),
  };
}

/** The data does not tell where one unit ends, so the train is one. */
const shapeComposition = ({ stopName, coaches }: Formation) => ({
  stopPlace: plainText(stopName),
  units: [{ id: "1", wagons: coaches.map(shapeWagon) }],
});

const shapeWagon = (coach: Coach, index: number) => ({
  number: optionalText(coach.number),
  class: coach.class && CLASSES[coach.class],
  type: TYPES.find((type) => coach.features.includes(type)) ?? (coach.class ? "passenger" : "other"),
  position: index + 1,
  sector: optionalText(coach.sector),
  features: optionalList(coach.features.map((feature) => plainText(feature))),
});
