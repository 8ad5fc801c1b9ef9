import {
  type ChangeTime,
  changeByRuleOfThumb,
  changeNeedsOf,
  FORBIDDEN,
  neededSeconds,
  type TravelNeeds,
  usualChangeSeconds,
} from "./change-time.ts";
import { type CheckIn, checkInFor } from "./check-in.ts";
import { arrivalOf, durationOf, type Followable, type Journey, type Leg, type Ride, type Walk } from "./journey.ts";
import type { Place } from "./place.ts";
import { cannotAlight, cannotBoard, isCancelled } from "./status.ts";
import { type Instant, MINUTE, SECOND } from "./time.ts";
import { actual, isStatedTime, type Moment } from "./trip.ts";

// The rules for tight, missed and cancelled changes. Use cases judge by them, and replies only show the verdict.

/** A change with less than this to spare is tight. */
export const SPARE_MINUTES = 3;

/** No source says how long a vehicle waits. It may for this long, and beyond it the change counts as missed. */
const HOLD_SECONDS = 300;

/** Nobody sends another vehicle to save this little. A trip that is said to leave so much before its own is there waits. */
export const ONE_VEHICLE_SECONDS = 300;

/** A crossing's time is generous, so with this share of it the change is only tight. */
const HURRIED_CROSSING = 0.6;

const isCrossing = ({ crossing }: Walk) => crossing;

export type ConnectionStatus = "ok" | "tight" | "missed" | "cancelled" | "unknown";

/** The verdict on one change. */
export interface Verdict {
  /** Where the traveller gets off. */
  stop: Place;
  status: ConnectionStatus;
  /** From arrival to departure, rounded down. Negative if the next ride leaves first. */
  minutes: number;
  /** Rounded up. */
  neededMinutes: number;
  /** There is the time that it needs, and it is allowed. On the timetable alone, one that lacks it is only tight. */
  hasTime: boolean;
  /** Where the time needed comes from. For a change that the timetable forbids, it is an estimate too. */
  origin: "source" | "estimate" | "forbidden";
  /** A delay that the traveller reported counts, which the rides' own times leave out. */
  reported?: boolean;
  /** The next vehicle is meant to wait for this one. */
  waits?: boolean;
  /** The next ride's, which is part of the time needed. */
  checkIn?: CheckIn["kind"];
}

export interface Connection extends Verdict {
  /** The position, among the journey's rides, of the one that is left. */
  after: number;
  /** At the journey's end, by the best way on. */
  arrivalIfMissed?: Instant;
  /** The first ride of that way, by its line and number. */
  wayOn?: { line: string; departure: Instant };
}

/** A ride with the way to it on foot, and with what is known of it beyond its own times. */
export interface Boarding {
  walks: Walk[];
  ride: Ride;
  /** Minutes late by the traveller's word, which goes before live data. */
  reported?: number;
  /** Its source could not tell of it again. */
  lost?: boolean;
  /** What a change of timetable has replaced: the times that it was planned with. */
  retimed?: { departure: Instant; arrival: Instant };
}

export interface JudgedJourney extends Journey {
  connections: Connection[];
  /** In a plan for which the past was asked: it has already left. */
  departed?: boolean;
}

export type OfferedLeg = Followable<Ride> | Walk;

/** With the handles that the tools take. */
export interface OfferedJourney extends JudgedJourney {
  id: string;
  legs: [OfferedLeg, ...OfferedLeg[]];
}

/** The best that is known of when it happens, the traveller's word included. */
export const timeOf = ({ reported }: Pick<Boarding, "reported">, moment: Moment): Instant =>
  reported === undefined ? actual(moment) : moment.planned + reported * MINUTE;

/** `rides` are all those of the journey. */
export function judgeConnection(
  arriving: Boarding,
  leaving: Boarding,
  needs: TravelNeeds,
  rides = [arriving.ride, leaving.ride],
): Verdict {
  const [arrival, departure] = [arriving.ride.to.arrival, leaving.ride.from.departure];
  const seconds = (timeOf(leaving, departure) - timeOf(arriving, arrival)) / SECOND;
  const { origin, waits, crosses, ...change } = timeNeeded(arriving.ride, leaving, needs);
  const checkIn = checkInFor(leaving.ride, rides);
  const needed = change.needed + 60 * (checkIn?.minutes ?? 0);
  const least = change.least + 60 * (checkIn?.closesMinutes ?? 0);
  // Time that only the train's delay gives is no time in hand, if its check-in keeps to the timetable or
  // another vehicle may.
  const mayBePunctual = checkIn?.ignoresDelay || departure.carried;
  const doubtful = mayBePunctual ? Math.max(0, timeOf(leaving, departure) - departure.planned) / SECOND : 0;
  const [minutes, neededMinutes] = [Math.floor(seconds / 60), Math.ceil(needed / 60)];
  const live = [arrival, departure].map(({ expected }) => expected !== undefined);
  const reported = (arriving.reported ?? leaving.reported) !== undefined;
  const retimed = (arriving.retimed ?? leaving.retimed) !== undefined;

  function status(): ConnectionStatus {
    if (cannotAlight(arriving.ride, leaving.ride) || cannotBoard(leaving.ride)) return "cancelled";
    if (leaving.lost || (arriving.lost && arriving.reported === undefined)) return "unknown";
    // A part of the same train is late too, though no live data says by how much.
    if ((leaving.ride.coupled || leaving.ride.stayAboard) && live[0] && !live[1] && !reported && seconds < least)
      return "unknown";
    const held = waits ? HOLD_SECONDS : 0;
    if (seconds + held < least && (reported || retimed || live.includes(true))) return "missed";
    const spare = Math.floor((seconds - doubtful) / 60) - neededMinutes;
    if (spare < (waits && !checkIn ? 0 : SPARE_MINUTES) || origin === "forbidden") return "tight";
    return isStatedTime(arrival) && isStatedTime(departure) ? "ok" : "unknown";
  }

  const hasTime = seconds >= (crosses ? needed : least) && origin !== "forbidden";
  const { stop } = arriving.ride.to;
  const details = { ...(reported && { reported }), ...(waits && { waits }), ...(checkIn && { checkIn: checkIn.kind }) };
  return { stop, status: status(), minutes, neededMinutes, hasTime, origin, ...details };
}

/** `needed` is what the traveller should have, and `least` what they cannot do without. In seconds. */
function timeNeeded(before: Ride, leaving: Boarding, needs: TravelNeeds) {
  const wanted = changeNeedsOf(needs);
  const stated = leaving.ride.changeTime;
  const isForbidden = stated && neededSeconds(stated.seconds, stated.stepFreeSeconds ?? 0, wanted) >= FORBIDDEN;
  const crossings = leaving.walks.filter(isCrossing).length;
  const crosses = crossings > 0;
  // A stated time knows nothing of a via between two crossings.
  const time = stated && !isForbidden && crossings < 2 ? stated : estimate(before, leaving);
  const { seconds, stepFreeSeconds = 0, estimated, plannedForNeeds, waits } = time;
  const needed = neededSeconds(seconds, stepFreeSeconds, wanted);
  const bare = plannedForNeeds ? neededSeconds(seconds, stepFreeSeconds, { ...wanted, extraChangeSeconds: 0 }) : needed;
  // A rule of thumb is not exact to the second, and a ride that is some seconds late is shown as on time.
  const least = crosses ? bare * HURRIED_CROSSING : estimated ? Math.max(0, bare - 59) : bare;
  const origin = isForbidden ? "forbidden" : estimated || crosses ? "estimate" : "source";
  return { needed, least, waits, origin, crosses } as const;
}

/** Whoever planned a quicker change knew the station better than a rule of thumb does. */
function estimate(before: Ride, { ride, walks }: Boarding, longest = Infinity): ChangeTime {
  const planned = (ride.from.departure.planned - before.to.arrival.planned) / SECOND;
  const inStation = Math.min(usualChangeSeconds(before, ride), planned >= 0 ? Math.floor(planned / 60) * 60 : Infinity);
  return { seconds: Math.min(Math.max(inStation, durationOf(walks) / SECOND), longest), estimated: true };
}

/** For a change that a live service says is held, and of which it gives at most the walk. */
export function heldChange(before: Ride, after: Ride, walkSeconds: number): ChangeTime {
  const planned = Math.max(0, (after.from.departure.planned - before.to.arrival.planned) / SECOND);
  const { seconds } = changeByRuleOfThumb(before, after, walkSeconds);
  return { seconds: Math.min(seconds, planned), estimated: true, waits: true };
}

/** Staying aboard is no change, unless the next trip is to leave well before the vehicle is there. */
function isChange(arriving: Boarding, { ride, reported }: Boarding): boolean {
  if (!ride.stayAboard) return true;
  const behind = actual(arriving.ride.to.arrival) - actual(ride.from.departure);
  return (arriving.reported ?? reported) === undefined && behind > ONE_VEHICLE_SECONDS * SECOND;
}

/** Every change between these rides. */
export function judgeConnections(boardings: readonly Boarding[], needs: TravelNeeds): Connection[] {
  const rides = boardings.map(({ ride }) => ride);
  return boardings.flatMap((arriving, after) => {
    const leaving = boardings[after + 1];
    if (!leaving || !isChange(arriving, leaving)) return [];
    return [{ ...judgeConnection(arriving, leaving, needs, rides), after }];
  });
}

export function boardingsOf({ legs }: { legs: readonly Leg[] }): Boarding[] {
  const boardings: Boarding[] = [];
  let walks: Walk[] = [];
  for (const leg of legs) {
    if (leg.kind === "walk") {
      walks.push(leg);
    } else {
      boardings.push({ walks, ride: leg });
      walks = [];
    }
  }
  return boardings;
}

export const judged = (journey: Journey, needs: TravelNeeds = {}): JudgedJourney => ({
  ...journey,
  connections: judgeConnections(boardingsOf(journey), needs),
});

/**
 * A journey that a live service has just planned for these needs, with a time on each change. The service vouches for
 * its own changes: none needs longer than it was given, however the walks that it lists add up.
 */
export function vouchedFor(journey: Journey, { wheelchair, bike }: TravelNeeds): Journey {
  const timed = new Map<Leg, Ride>();
  boardingsOf(journey).forEach((boarding, index, boardings) => {
    const [before, { ride }] = [boardings[index - 1]?.ride, boarding];
    if (!before || ride.stayAboard) return;
    const [arrival, departure] = [before.to.arrival, ride.from.departure];
    const given = Math.max(departure.planned - arrival.planned, actual(departure) - actual(arrival)) / SECOND;
    const time = ride.changeTime ?? estimate(before, boarding, given >= 0 ? given : Infinity);
    timed.set(ride, { ...ride, changeTime: wheelchair || bike ? { ...time, plannedForNeeds: true } : time });
  });
  return { ...journey, legs: journey.legs.map((leg) => timed.get(leg) ?? leg) as Journey["legs"] };
}

export const hasChange = ({ connections }: Pick<JudgedJourney, "connections">, status: ConnectionStatus): boolean =>
  connections.some((connection) => connection.status === status);

/** False if a ride or a stop that it needs is cancelled, or a change or the first check-in is missed. */
export const isPossible = (journey: JudgedJourney): boolean =>
  !hasChange(journey, "missed") &&
  !isCancelled(journey) &&
  !journey.legs.some((leg) => leg.kind === "ride" && leg.missesCheckIn);

/** Only tight, since the timetable alone misses no change, and yet with less time than it needs. */
export const isTooShort = ({ status, hasTime, origin }: Omit<Verdict, "stop">): boolean =>
  status === "tight" && !hasTime && origin !== "forbidden";

/** Whether the best way on, if the change is missed, arrives as early as the journey does. */
export const losesNoTime = ({ arrivalIfMissed }: Connection, journey: Journey): boolean =>
  arrivalIfMissed !== undefined && arrivalIfMissed <= actual(arrivalOf(journey));

/** Whether the traveller must be told of it in words. */
export const isAtRisk = ({ status }: Verdict): boolean => status !== "ok" && status !== "unknown";

/** The change onto one of the journey's rides. */
export function connectionOnto(ride: Ride, { legs, connections }: JudgedJourney): Connection | undefined {
  const position = legs.filter(({ kind }) => kind === "ride").indexOf(ride);
  return connections.find(({ after }) => after === position - 1);
}
