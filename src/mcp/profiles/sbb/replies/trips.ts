import { plainText, quoted } from "../../../../lib/text.ts";
import { isPossible } from "../../../../model/connection.ts";
import { MINUTE } from "../../../../model/time.ts";
import { leaves } from "../../../../travel/plan/journey-order.ts";
import type { PlanReply } from "../../../../travel/plan/question.ts";
import { wallTime } from "../../../../travel/time/when.ts";
import { type Detail, shapeTrip } from "./trip.ts";

const MODES = {
  compact: { notices: "none", stops: false, co2: false },
  standard: { notices: "brief", stops: false, co2: false },
  detailed: { notices: "full", stops: true, co2: true },
} satisfies Record<string, Detail>;

interface Asked {
  responseMode?: keyof typeof MODES;
  includeIntermediateStops?: boolean;
  duration?: number;
}

export function presentTrips({ from, to, time, journeys, cursor }: PlanReply, asked: Asked) {
  const { responseMode = "standard", includeIntermediateStops, duration = Infinity } = asked;
  const mode = MODES[responseMode];
  const shown = journeys.filter((journey) => leaves(journey) <= time + duration * MINUTE);
  const next = journeys.find((journey) => !shown.includes(journey));
  const broken = shown.filter((journey) => !isPossible(journey)).length;
  const count = shown.length === 1 ? "1 trip" : `${shown.length} trips`;
  const found = `${count} from ${quoted(from.name)} to ${quoted(to.name)}, leaving from ${wallTime(time, from.zone)}.`;
  return {
    origin: plainText(from.name),
    destination: plainText(to.name),
    totalResults: shown.length,
    summary: { text: broken > 0 ? `${found} ${broken} cannot be made: see status and notes.` : found },
    trips: shown.map((journey) => shapeTrip(journey, { ...mode, stops: includeIntermediateStops ?? mode.stops })),
    // It would lead past the trips that were left out.
    pagingCursor: next ? undefined : cursor,
    notes: next && [`The next trip beyond \`duration\` leaves at ${wallTime(leaves(next), from.zone)}.`],
  };
}
