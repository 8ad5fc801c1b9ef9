import type { JourneyFilters } from "../../core/source.ts";
import { MINUTE } from "../../core/time.ts";
import { type ChangeTime, changeTime } from "./change-time.ts";
import { cannotAlight, cannotBoard, endOf, type Stage, startOf } from "./course.ts";
import type { Inquiry } from "./inquiry.ts";
import { nth } from "./nth.ts";
import type { Connection } from "./questions.ts";

/** A change with less than this to spare is tight. */
export const SPARE_MINUTES = 3;

export interface Change extends Connection {
  /** The stage that it follows. */
  after: number;
  origin: ChangeTime["origin"];
}

/** Every change between these stages. Staying aboard is none. */
export function changesOf(stages: Stage[], filters: JourneyFilters, inquiry: Inquiry): Promise<Change[]> {
  const change = async (before: Stage, next: Stage, after: number): Promise<Change> => {
    const needed = await changeTime(before, next, filters, inquiry);
    const minutes = Math.floor((startOf(next) - endOf(before)) / MINUTE);
    const status = statusOf(before, next, minutes, needed);
    return { after, stop: before.ride.to.stop, minutes, neededMinutes: needed.minutes, origin: needed.origin, status };
  };
  return Promise.all(
    stages.slice(1).flatMap((next, after) => (next.ride.stayAboard ? [] : [change(nth(stages, after), next, after)])),
  );
}

function statusOf(before: Stage, next: Stage, minutes: number, needed: ChangeTime): Change["status"] {
  if (cannotAlight(before, next) || cannotBoard(next)) return "cancelled";
  if (next.lost || (before.lost && before.reported === undefined)) return "unknown";
  const live = [before.ride.to.arrival, next.ride.from.departure].map(({ expected }) => expected !== undefined);
  const isKnown = live.includes(true) || before.reported !== undefined || next.reported !== undefined;
  if (minutes < needed.minutes && isKnown) return "missed";
  if (minutes < needed.minutes + SPARE_MINUTES || needed.origin === "forbidden") return "tight";
  return live.includes(false) ? "unknown" : "ok";
}

export const connectionOf = ({ after: _after, origin: _origin, ...connection }: Change): Connection => connection;
