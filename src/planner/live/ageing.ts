import { latestRuns, type RevisedRun } from "../../formats/gtfs-realtime/trip-updates.ts";
import { HOUR, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";
import { SKIPPED, type Timetable } from "../../timetable/router/timetable.ts";
import { unrevised } from "./revision.ts";

/** Older predictions are not live, whether the whole message is so old or one update in it. */
export const MAX_AGE_OF_TIMES = 10 * MINUTE;
/** A vehicle that was this late is more likely still late than on time. */
const LASTING_DELAY_SECONDS = 5 * 60;
/** For this long, or for as long as it was late, since it cannot make up more time than has passed. */
const DELAY_LASTS = 30 * MINUTE;
/** A delay that was reported longer before a run sets out is that of an earlier day's. */
const LONGEST_FORESIGHT = 12 * HOUR;
/** Each step costs the router a new overlay, which a publisher who sends news every 30 seconds is spared. */
const STEP = MINUTE;

/**
 * The run as far as its report still holds. All that the publisher has decided does: a cancellation, a platform, a vehicle.
 * Of its times only a new schedule or a large delay stays, as the best that is known, and marked as outdated.
 */
export function agedRun(run: RevisedRun, zone: string, now: Instant): RevisedRun {
  const { reported, planned, doubt, isRescheduled } = run;
  if (reported === undefined || now - reported <= MAX_AGE_OF_TIMES) return run;
  if (run.expected.every((time) => time === undefined)) return run;
  const was = lastingDelayOf(run, zone, reported);
  const lasts = was !== undefined && now - reported <= Math.max(DELAY_LASTS, was * MINUTE);
  if (doubt?.kind === "outdated" && (lasts || isRescheduled)) return run;
  const stays = (delay: number) => (isRescheduled ? Math.abs(delay) >= 60 : lasts && delay >= 60);
  const expected = run.expected.map((time, event) =>
    stays((time ?? planned[event]!) - planned[event]!) ? time : undefined,
  );
  const keepsDelay = expected.some((time) => time !== undefined);
  return { ...run, expected, doubt: { kind: "outdated", reported, keepsDelay, was } };
}

/** In minutes, where it is greatest. */
function lastingDelayOf(run: RevisedRun, zone: string, reported: Instant): number | undefined {
  const { planned, expected, day, doubt } = run;
  // Its times may have been dropped since.
  if (doubt?.kind === "outdated" && typeof doubt.was === "number") return doubt.was;
  const isOfThisRun = (dayStartSeconds(day, zone) + planned[1]!) * SECOND - reported <= LONGEST_FORESIGHT;
  const delay = planned.reduce((most, time, event) => Math.max(most, (expected[event] ?? time) - time), 0);
  return isOfThisRun && delay >= LASTING_DELAY_SECONDS ? Math.floor(delay / 60) : undefined;
}

/**
 * Of a message that is too old to go by: the runs that it had cancelled or late, as the timetable has them and with a
 * word of that. A publisher that has fallen silent may have taken anything back.
 */
export function lastWordOn(runs: readonly RevisedRun[], timetable: Timetable, made: Instant): RevisedRun[] {
  return latestRuns(runs).flatMap((run) => {
    if (run.extra || run.hidden) return [];
    const reported = run.reported ?? made;
    const isOff = run.cancelled || run.flags.some((flags) => flags & SKIPPED);
    const was = isOff ? "cancelled" : lastingDelayOf(run, timetable.zone, reported);
    const doubt = { kind: "outdated", reported, keepsDelay: false, was } as const;
    return was ? { ...unrevised(timetable, run), borrowed: false, doubt } : [];
  });
}

/** Ages readings as the clock moves on. One stays the same object until a run of it grows old. */
export function ageing<Reading extends { runs: RevisedRun[]; agedAt: Instant }>(
  zone: () => string,
): (reading: Reading, now: Instant) => Reading {
  const latest = new WeakMap<Reading, { at: Instant; aged: Reading }>();
  return (reading, now) => {
    const { at, aged } = latest.get(reading) ?? { at: reading.agedAt, aged: reading };
    if (now - at < STEP) return aged;
    const runs = aged.runs.map((run) => agedRun(run, zone(), now));
    const next = runs.every((run, index) => run === aged.runs[index]) ? aged : { ...aged, runs, overlay: undefined };
    latest.set(reading, { at: now, aged: next });
    return next;
  };
}
