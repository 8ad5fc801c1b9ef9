import { ONE_VEHICLE_SECONDS } from "../../model/connection.ts";
import { type LiveRun, onUsualWay, withAccess } from "../../timetable/live-run.ts";
import type { Run } from "../../timetable/router/request.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import { SKIPPED } from "../../timetable/router/timetable.ts";
import { stringAt } from "../../timetable/strings.ts";
import type { NamedFeed } from "../catalogue.ts";
import { copiesOf } from "../copies.ts";
import { inwardRuns, type LinkedRun, MOST_PARTS, mayGoOn, onwardRuns } from "../linked-runs.ts";
import { firstStated, type Revision, revisionOf } from "./revision.ts";

/*
 * A late vehicle is late for the trip that it goes on as, by what its stand does not absorb. Nor does it
 * gain a ramp on the way.
 */

/**
 * The most that is carried into each further service in turn. Operators turn a vehicle short or send another, rather
 * than let a delay run through the day.
 */
const MOST_SECONDS_BY_SERVICE = [Infinity, 30 * 60];
/** A late vehicle cuts a longer halt to this. */
const SHORTEST_HALT_SECONDS = 120;

interface Carrier extends Pick<Revision, "revised"> {
  carryOn(run: LiveRun): void;
}

/** `told` has what is known of the feed's runs before any delay is carried. */
export function carrierIn(feeds: readonly NamedFeed[], feed: number, told: Revision): Carrier {
  const { timetable, trips } = feeds[feed]!.feed;
  const late = revisionOf(timetable, told.of);
  const startOf = ({ day }: Pick<Run, "day">) => dayStartSeconds(day, timetable.zone);

  /** Some feeds give every run of a line one number, so that of a ring's next round tells nothing. */
  function isSameTrain(run: LiveRun, link: LinkedRun): boolean {
    const [one, next] = [timetable.slotTrip[run.slot]!, timetable.slotTrip[link.slot]!];
    const number = stringAt(trips.number, one);
    const comesRound = timetable.tripPattern[one] === timetable.tripPattern[next];
    return link.inferred || (number !== "" && number === stringAt(trips.number, next) && !comesRound);
  }

  /** Keeps a run at a call until a time in seconds since 1970. Gives the run if that makes it later. */
  function hold(run: Run, position: number, until: number, mostDelay = Infinity): LiveRun[] {
    const known = told.of(run);
    const delay = until - startOf(run) - known.planned[2 * position + 1]!;
    const held = delay <= mostDelay && noSoonerThan(late.of(run), timesIfHeld(known, position, delay));
    if (held) late.set(held);
    return held ? [held] : [];
  }

  /** Or else a search would offer the copy as punctual. */
  function holdCopies(run: LiveRun, { enter }: LinkedRun): LiveRun[] {
    return copiesOf(feeds[feed]!.feed, { feed, slot: run.slot, day: run.day }).flatMap((copy) => {
      const [first, further] = copy.shared.filter(([own]) => own >= enter);
      const departure = first && further && run.expected[2 * first[0] + 1];
      return first && departure !== undefined ? hold(copy.run, first[1], startOf(run) + departure) : [];
    });
  }

  /** The delay has come through so many trips, and so many times into another service. */
  function carry(run: LiveRun, parts: number, services: number): void {
    if (run.cancelled || parts >= MOST_PARTS || !mayGoOn(timetable, run.slot) || !isLate(run)) return;
    for (const link of onwardRuns({ feeds }, { feed, slot: run.slot, day: run.day })) {
      const arrival = run.expected[2 * link.leave];
      if (arrival === undefined || run.flags[link.leave]! & SKIPPED) continue;
      const isOther = !isSameTrain(run, link);
      const most = isOther ? MOST_SECONDS_BY_SERVICE[services] : Infinity;
      if (most === undefined) continue;
      const [next] = hold(link, link.enter, startOf(run) + arrival, most);
      for (const one of next ? [next, ...holdCopies(next, link)] : [])
        carry(one, parts + 1, services + Number(isOther));
    }
  }

  /** Only into a trip that is this vehicle and no other, and whose own live data says nothing of access. */
  function carryBarrier(run: LiveRun, parts: number, services: number): void {
    if (run.cancelled || run.wheelchair !== "no" || parts >= MOST_PARTS || !mayGoOn(timetable, run.slot)) return;
    for (const link of onwardRuns({ feeds }, { feed, slot: run.slot, day: run.day })) {
      const next = late.of(link);
      const isOther = !isSameTrain(run, link);
      if (isOther && services >= MOST_SECONDS_BY_SERVICE.length) continue;
      if (link.enter > 0 || inwardRuns({ feeds }, link).filter(({ enter }) => enter === 0).length > 1) continue;
      if (next.wheelchair || next.cancelled || (run.flags[link.leave]! | next.flags[0]!) & SKIPPED) continue;
      const arrival = startOf(run) + (run.expected[2 * link.leave] ?? run.planned[2 * link.leave]!);
      if (shortfallOf(told.of(link), 0, arrival - startOf(link) - next.planned[1]!) > ONE_VEHICLE_SECONDS) continue;
      const copies = copiesOf(feeds[feed]!.feed, link).filter(({ isWithin }) => isWithin);
      for (const one of [next, ...copies.map((copy) => late.of(copy.run))])
        late.set(withAccess(one, one.wheelchair ?? "no"));
      carryBarrier(late.of(link), parts + 1, services + Number(isOther));
    }
  }

  function carryOn(run: LiveRun): void {
    const usual = onUsualWay(run);
    carry(usual, 1, 0);
    carryBarrier(usual, 1, 0);
  }

  return { carryOn, revised: late.revised };
}

const isLate = ({ expected, planned }: LiveRun): boolean =>
  expected.some((time, event) => time !== undefined && time > planned[event]!);

/** By how much live data has a run leave a call sooner than with this delay. */
function shortfallOf(run: LiveRun, position: number, delay: number): number {
  const stated = firstStated(run, 2 * position + 1);
  return stated < 0 ? 0 : delay - (run.expected[stated]! - run.planned[stated]!);
}

/**
 * The times of a run whose vehicle cannot leave a call until `delay` seconds after it was to. None if live data has it
 * leave so much sooner that it must be another vehicle.
 */
function timesIfHeld(run: LiveRun, position: number, delay: number): LiveRun["expected"] {
  if (run.cancelled || run.flags[position]! & SKIPPED) return [];
  const { planned, expected } = run;
  const departure = 2 * position + 1;
  const stated = firstStated(run, departure);
  const shortfall = shortfallOf(run, position, delay);
  if (shortfall > ONE_VEHICLE_SECONDS || (delay <= 0 && shortfall <= 0)) return [];

  let left = delay;
  return planned.map((time, event) => {
    if (event < departure) return undefined;
    if (stated >= 0 && event >= stated) return shortfall > 0 ? (expected[event] ?? time) + shortfall : undefined;
    if (event > departure && event % 2 === 1) left -= Math.max(0, time - planned[event - 1]! - SHORTEST_HALT_SECONDS);
    return left > 0 ? time + left : undefined;
  });
}

/** The run with those of these times that are later than its own, as carried ones. Undefined if none is. */
function noSoonerThan(run: LiveRun, times: LiveRun["expected"]): LiveRun | undefined {
  const isLater = times.map((time, event) => time !== undefined && time > (run.expected[event] ?? -Infinity));
  if (!isLater.includes(true)) return undefined;
  return {
    ...run,
    expected: run.expected.map((own, event) => (isLater[event] ? times[event] : own)),
    carried: isLater.map((later, event) => later || (run.carried?.[event] ?? false)),
  };
}
