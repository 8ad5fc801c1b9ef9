import type { RevisedRun } from "../../formats/gtfs-realtime/trip-updates.ts";
import { HOUR, type Instant, MINUTE, SECOND } from "../../model/time.ts";
import { dayStartSeconds } from "../../timetable/router/service-days.ts";

/** Older predictions are not live, whether the whole message is so old or one update in it. */
export const MAX_AGE_OF_TIMES = 10 * MINUTE;
/** A vehicle that was this late is more likely still late than on time. */
const LASTING_DELAY_SECONDS = 5 * 60;
/** A delay that was reported longer before a run sets out is that of an earlier day's. */
const LONGEST_FORESIGHT = 12 * HOUR;
/** Each step costs the router a new overlay, which a publisher who sends news every 30 seconds is spared. */
const STEP = MINUTE;

/**
 * The run as far as its report still holds. All that the publisher has decided does: a cancellation, a platform, a vehicle.
 * Of its times only a new schedule or a large delay stays, as the best that is known, and marked as outdated.
 */
export function agedRun(run: RevisedRun, zone: string, now: Instant): RevisedRun {
  const { reported, planned, day } = run;
  if (reported === undefined || now - reported <= MAX_AGE_OF_TIMES || run.doubt?.kind === "outdated") return run;
  if (run.expected.every((time) => time === undefined)) return run;
  const delayAt = (event: number) => (run.expected[event] ?? planned[event]!) - planned[event]!;
  const isOfThisRun = (dayStartSeconds(day, zone) + planned[1]!) * SECOND - reported <= LONGEST_FORESIGHT;
  const isLasting = isOfThisRun && planned.some((_, event) => delayAt(event) >= LASTING_DELAY_SECONDS);
  const stays = (delay: number) => (run.isRescheduled ? Math.abs(delay) >= 60 : isLasting && delay >= 60);
  const expected = run.expected.map((time, event) => (stays(delayAt(event)) ? time : undefined));
  const keepsDelay = expected.some((time) => time !== undefined);
  return { ...run, expected, doubt: { kind: "outdated", reported, keepsDelay } };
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
