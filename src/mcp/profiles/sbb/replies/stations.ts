import { plainText, tidyId } from "../../../../lib/text.ts";
import { SPARE_MINUTES } from "../../../../model/connection.ts";
import type { Followable } from "../../../../model/journey.ts";
import { actual, type BoardEntry, type Coach, delayMinutes, type Formation } from "../../../../model/trip.ts";
import type { HubChange, HubReply } from "../../../../travel/compare/hub-changes.ts";
import type { BoardReply } from "../../../../travel/departures/board.ts";
import type { FormationsReply } from "../../../../travel/trip/formations.ts";
import { chooseAlerts, shapeAlert } from "../../../shapes/alert.ts";
import { optionalList, optionalText } from "../../../shapes/fields.ts";
import { shapeDeparture } from "../../../shapes/service.ts";
import { vehicleModeOf } from "../schemas.ts";

type Events = BoardReply & { boards: BoardReply[]; limit: number };

export function presentEvents({ stop, boards, limit }: Events, { eventType }: { eventType: string }) {
  const rows = boards
    .flatMap((board) => board.entries.map((entry) => ({ entry, board })))
    .sort((a, b) => actual(a.entry.moment) - actual(b.entry.moment))
    .slice(0, limit);
  const alerts = [...boards.flatMap((board) => board.alerts), ...rows.flatMap(({ entry }) => entry.alerts ?? [])];
  const { chosen, notes } = chooseAlerts(alerts, true);
  return {
    type: eventType,
    station: plainText(stop.name),
    connections: rows.map(({ entry, board }) => shapeConnection(entry, board)),
    notices: optionalList(chosen.map(({ alert }) => shapeAlert(alert, stop.zone))),
    notes,
  };
}

function shapeConnection(entry: Followable<BoardEntry>, { stop, now, arrivals }: BoardReply) {
  const ours = shapeDeparture(entry, { stop, now, arrivals });
  return {
    event: arrivals ? "arrival" : "departure",
    time: ours.time,
    expectedTime: ours.expected,
    ...(arrivals ? { origin: ours.from } : { destination: ours.towards, plannedDestination: ours.planned_towards }),
    stop: ours.stop?.name,
    platform: ours.platform,
    plannedPlatform: ours.planned_platform,
    line: ours.line,
    number: ours.number,
    type: vehicleModeOf(entry.mode),
    special: ours.special,
    status: ours.status,
    approximate: ours.approximate,
    delay: ours.status === "cancelled" ? undefined : delayMinutes(entry.moment),
    journeyId: ours.trip_id,
    notes: ours.notes,
  };
}

const CLASSES = { first: "1", second: "2", mixed: "1/2" };
const WAGON_TYPES = ["locomotive", "restaurant"];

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
export const shapeComposition = ({ stopName, coaches }: Formation) => ({
  stopPlace: plainText(stopName),
  units: [{ id: "1", wagons: coaches.map(shapeWagon) }],
});

const shapeWagon = (coach: Coach, index: number) => ({
  number: optionalText(coach.number),
  class: coach.class && CLASSES[coach.class],
  type: WAGON_TYPES.find((type) => coach.features.includes(type)) ?? (coach.class ? "passenger" : "other"),
  position: index + 1,
  sector: optionalText(coach.sector),
  features: optionalList(coach.features.map((feature) => plainText(feature))),
});

const DIFFICULTIES = { ample: "easy", fair: "moderate", tight: "difficult", impossible: "difficult" };

const TRANSFER_METHOD =
  "transferTime runs from arrival to departure, on expected times where there are any. walkingTime is what the change " +
  `needs, by the timetable or by rule of thumb, and was not measured. A change is difficult with under ${SPARE_MINUTES} minutes to ` +
  "spare and easy with 8 or more. Whether it is step-free is not known.";

const SEVERAL =
  "totalTransferTime and difficulty are those of the first transfer. Find the traveller's own by its lines.";

export function presentTransfers(reply: HubReply) {
  const transfers = reply.changes.map((change) => shapeTransfer(change, reply));
  return {
    station: plainText(reply.stop.name),
    totalTransferTime: transfers[0]?.possible ? transfers[0].transferTime : undefined,
    difficulty: transfers[0]?.difficulty,
    transfers,
    method: TRANSFER_METHOD,
    notes: transfers.length > 1 ? [SEVERAL] : [],
  };
}

function shapeTransfer(
  { from, to, minutes, neededMinutes, origin, status, margin }: HubChange,
  { stop, now }: HubReply,
) {
  const [arriving, leaving] = [
    shapeDeparture(from, { stop, now, arrivals: true }),
    shapeDeparture(to, { stop, now, arrivals: false }),
  ];
  const vehicle = (ours: typeof arriving) => ({
    line: ours.line,
    special: ours.special,
    stop: ours.stop?.name,
    platform: ours.platform,
    status: ours.status,
    expected: ours.expected,
    journeyId: ours.trip_id,
  });
  return {
    from: { ...vehicle(arriving), origin: arriving.from, arrival: arriving.time },
    to: { ...vehicle(leaving), destination: leaving.towards, departure: leaving.time },
    possible: margin !== "impossible",
    status,
    difficulty: DIFFICULTIES[margin],
    transferTime: minutes,
    walkingTime: neededMinutes,
    walkingTimeBasis: origin === "source" ? "timetable" : "rule of thumb",
  };
}
