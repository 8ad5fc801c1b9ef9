import { plainText } from "../../../../lib/text.ts";
import type { Followable } from "../../../../model/journey.ts";
import { actual, type BoardEntry, delayMinutes } from "../../../../model/trip.ts";
import type { BoardReply } from "../../../../travel/departures/board.ts";
import { chooseAlerts, shapeAlert } from "../../../shapes/alert.ts";
import { shapeDeparture } from "../../../shapes/departure.ts";
import { optionalList } from "../../../shapes/fields.ts";
import { vehicleModeOf } from "../vehicle-modes.ts";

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
  const ours = shapeDeparture(entry, stop, now);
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
    status: ours.status,
    approximate: ours.approximate,
    delay: ours.status === "cancelled" ? undefined : delayMinutes(entry.moment),
    journeyId: ours.trip_id,
    notes: ours.notes,
  };
}
