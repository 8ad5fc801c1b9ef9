import { plainText, quoted } from "../../../../lib/text.ts";
import { isCancelledAt } from "../../../../model/status.ts";
import { isoTime, SECOND } from "../../../../model/time.ts";
import { type Call, goesBy, passedCount } from "../../../../model/trip.ts";
import type { BoardReply } from "../../../../travel/departures/board.ts";
import { sayEach } from "../../../notices/say.ts";
import { optionalText, optionalTime } from "../../../shapes/fields.ts";
import { departedRow, earlyEnd } from "../../../shapes/row-notes.ts";
import { specialText } from "../../../text/words.ts";
import type { RemarkedTrip } from "../line-id.ts";
import { MOT_OF } from "../mots.ts";
import type { Monitor, TripDetails } from "../schemas.ts";
import type { Presented } from "../tool.ts";
import { infosOf, listChanges, located, named, pointId, stateOf, stopDetails } from "./fields.ts";

/** As long as the sources keep live data. */
const FRESH_FOR = 30 * SECOND;

const MAX_STOPS = 150;

export function presentMonitor(board: BoardReply): Presented<typeof Monitor> {
  const { stop, entries, alerts, now, zone } = board;
  const { Changes, idsOf, notes } = listChanges([...alerts, ...entries.flatMap((entry) => entry.alerts ?? [])]);
  // The board of a town or an address takes in several stops.
  const leavesFrom = (name: string) => (stop.kind === "stop" ? [] : [`leaves from ${plainText(name)}`]);
  return {
    Status: { Code: "Ok" },
    ExpirationTime: isoTime(now + FRESH_FOR, zone),
    ...named(stop),
    Departures: entries.map((entry) => ({
      Id: entry.tripId,
      LineName: plainText(entry.line),
      Direction: optionalText(entry.towards),
      Mot: MOT_OF[entry.mode],
      ScheduledTime: isoTime(entry.moment.planned, zone),
      RealTime: optionalTime(entry.moment.expected, zone),
      State: stateOf(entry.moment, isCancelledAt(entry, entry.call)),
      ...stopDetails(entry.call, entry.mode, [
        ...sayEach(departedRow(entry, board)),
        ...leavesFrom(entry.call.stop.name),
        ...infosOf(entry),
      ]),
      RouteChanges: idsOf(entry),
      CancelReasons: [],
    })),
    Changes,
    notes,
  };
}

export function presentTrip({ trip, now, askedStop, remarks }: RemarkedTrip): Presented<typeof TripDetails> {
  const { calls } = trip;
  const passed = passedCount(trip, now);
  const asked = askedStop === undefined ? undefined : callAt(askedStop, calls, passed);
  const current = asked ?? passed;
  const first = Math.max(0, Math.min(current - 1, calls.length - MAX_STOPS));
  const { Changes, notes } = listChanges(trip.alerts ?? []);
  const special = specialText(trip);

  const Stops = calls.map((call, index) => {
    const moment = call.departure ?? call.arrival;
    return {
      Id: pointId(call.stop),
      ...located(call.stop),
      Position: index < current ? "Previous" : (["Current", "Next"][index - current] ?? "Onward"),
      Passed: index < passed && !call.cancelled,
      Time: optionalTime(moment?.planned, call.stop.zone),
      RealTime: optionalTime(moment?.expected, call.stop.zone),
      ScheduledTime: moment?.expected === undefined,
      State: stateOf(moment, isCancelledAt(trip, call)),
      ...stopDetails(call, trip.mode),
    };
  });
  return {
    LineName: plainText(trip.line),
    Direction: optionalText(trip.towards),
    Mot: MOT_OF[trip.mode],
    trip_id: trip.tripId,
    Stops: Stops.slice(first, first + MAX_STOPS),
    Changes,
    notes: [
      ...remarks,
      ...(askedStop === undefined ? [] : [positionNote(askedStop, asked)]),
      ...(special ? [`This is a ${special}.`] : []),
      ...earlyEnd(trip),
      ...(calls.length > MAX_STOPS ? [`Only ${MAX_STOPS} of its ${calls.length} stops are shown.`] : []),
      ...notes,
    ],
  };
}

/** A run may call there twice, and then the call that is still to come is meant. */
function callAt(words: string, calls: Call[], passed: number): number | undefined {
  const where = (fits: (call: Call) => boolean) => calls.flatMap((call, index) => (fits(call) ? [index] : []));
  const exact = where(({ stop }) => pointId(stop) === words || stop.name === words);
  const indexes = exact.length > 0 ? exact : where((call) => goesBy(call, words));
  return indexes.find((index) => index >= passed) ?? indexes.at(-1);
}

const positionNote = (words: string, asked: number | undefined): string =>
  asked === undefined
    ? `${quoted(words)} is not among these stops, so Current is the one that the vehicle is coming to.`
    : "Current is the stop that was asked about. `Passed` tells how far the vehicle has come.";
