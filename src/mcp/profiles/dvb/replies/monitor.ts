import { plainText } from "../../../../lib/text.ts";
import { isCancelledAt } from "../../../../model/status.ts";
import { isoTime, SECOND } from "../../../../model/time.ts";
import type { BoardReply } from "../../../../travel/departures/board.ts";
import { optionalText, optionalTime } from "../../../shapes/fields.ts";
import { MOT_OF } from "../mots.ts";
import type { Monitor } from "../schemas.ts";
import type { Presented } from "../tool.ts";
import { listChanges } from "./changes.ts";
import { haltOf, infosOf, named, stateOf } from "./fields.ts";

/** As long as the sources keep live data. */
const FRESH_FOR = 30 * SECOND;

export function presentMonitor({ stop, entries, alerts, now, zone }: BoardReply): Presented<typeof Monitor> {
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
      ...haltOf(entry.call, entry.mode, [...leavesFrom(entry.call.stop.name), ...infosOf(entry)]),
      RouteChanges: idsOf(entry),
      CancelReasons: [],
    })),
    Changes,
    notes,
  };
}
