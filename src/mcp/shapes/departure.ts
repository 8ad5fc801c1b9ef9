import type { Followable } from "../../model/journey.ts";
import type { Place } from "../../model/place.ts";
import type { Status } from "../../model/status.ts";
import { isCancelledAt, statusOf } from "../../model/status.ts";
import type { Instant } from "../../model/time.ts";
import type { BoardEntry } from "../../model/trip.ts";
import { actual } from "../../model/trip.ts";
import { requestAt, shapeTimeAndPlatform } from "./call.ts";
import { minutesBetween, optionalList, optionalText } from "./fields.ts";
import { shapeStop } from "./place.ts";
import type * as Public from "./schemas.ts";
import { shapeVehicle } from "./service.ts";

export function shapeDeparture(entry: Followable<BoardEntry>, board: Place, now: Instant): Public.Departure {
  const { call, moment } = entry;
  return {
    ...shapeVehicle(entry, entryStatus(entry)),
    from: optionalText(entry.origin),
    stop: callsElsewhere(entry, board) ? shapeStop(call.stop) : undefined,
    ...shapeTimeAndPlatform(call, moment),
    in_minutes: minutesBetween(now, actual(moment)),
    occupancy: call.occupancy,
    notes: optionalList(requestAt(call)),
  };
}

export const entryStatus = (entry: BoardEntry): Status => statusOf([entry.moment], isCancelledAt(entry, entry.call));

/** The board of a city or a large station gathers stops with names of their own. */
export const callsElsewhere = (entry: BoardEntry, board: Place): boolean => entry.call.stop.name !== board.name;
