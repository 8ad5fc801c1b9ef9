import { DAY, type Day, HOUR, type Instant, isoDate, localDay, SECOND, serviceDayStart } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { DailyRuns } from "../../timetable/days.ts";
import { type Edition, type Entry, editionIn } from "./feed-list.ts";

// Which of a feed's editions answers for which days. Each has one stretch of days, and no two share a day.

/** An edition's last vehicles may be this late. */
const GRACE = 3 * HOUR;
/** An update with less than this share of the runs has lost most of its trips. */
const MOST = 0.5;
const WEEK = 7;
/** Two editions are compared over so many days. Many publish little beyond them. */
const SAMPLE_DAYS = 4 * WEEK;

/** An edition with what runs on each of its days, unless its compiled file could not be read. */
export type Measured = Edition & { runs?: DailyRuns };
type Fresh = Edition & { runs: DailyRuns; force?: boolean };

export const startOf = ({ from, firstDay }: Edition): Day => from ?? firstDay;
export const endOf = ({ until, lastDay }: Edition): Day => until ?? lastDay;

/** In order of time. */
export const editionsOf = (entry: Entry): Edition[] =>
  [editionIn(entry), ...(entry.kept ?? [])].sort((a, b) => startOf(a) - startOf(b));

/** Not before its last night train is in. */
function isOver(edition: Edition, now: Instant): boolean {
  const lastRun = edition.latestTime === undefined ? 2 * DAY : Math.max(DAY, edition.latestTime * SECOND);
  return now > serviceDayStart(endOf(edition), edition.zone) + lastRun + GRACE;
}

/** Whether it may be deleted. A clock that was set ahead for a trial must not delete what is still in force. */
export const isSpent = (edition: Edition, now: Instant): boolean => isOver(edition, Math.min(now, Date.now()));

/** Of editions in order of time, those that are not over, or else the last. The one in force, or next to be, is first. */
export function inUse<T extends Edition>(editions: readonly T[], now: Instant): T[] {
  if (editions.length < 2) return [...editions];
  const left = editions.filter((edition) => edition === editions.at(-1) || !isOver(edition, now));
  const ended = left.filter((edition) => edition !== left.at(-1) && endOf(edition) < localDay(now, edition.zone));
  return [...left.slice(ended.length), ...ended];
}

/** The entry without the editions that are over. Its latest import stays, as updates are compared with it. */
export function withoutPast(entry: Entry, now: Instant): Entry {
  const kept = entry.kept?.filter((edition) => !isSpent(edition, now));
  return { ...entry, kept: kept?.length ? kept : undefined };
}

/**
 * The days of a new edition, and the editions that stay beside it: those for the days before it, and a coming season's
 * for the days after. Where the new one merely ends sooner than the one in force, the publisher has withdrawn the rest.
 */
export function succession(fresh: Fresh, held: readonly Measured[], now: Instant) {
  const today = localDay(now, fresh.zone);
  const first = takeoverDay(fresh, held, today);
  let last = fresh.lastDay;
  while (last > first && fresh.runs.isThin(last)) last--;

  const earlier = held
    .filter((edition) => startOf(edition) < first)
    .map((edition) => ({ ...editionIn(edition), until: Math.min(endOf(edition), first - 1) }))
    .filter((edition) => !isSpent(edition, now));
  const later = held
    .filter((edition) => startOf(edition) > Math.max(today, first) && endOf(edition) > last)
    .map((edition) => ({ ...editionIn(edition), from: Math.max(startOf(edition), last + 1) }));
  const [before, after] = [earlier.at(-1), later[0]];
  return {
    from: before && Math.max(fresh.firstDay, before.until + 1),
    until: after && Math.min(fresh.lastDay, after.from - 1),
    kept: before || after ? [...earlier, ...later] : undefined,
  };
}

/**
 * Next season's feed often has some trips weeks before the season, which must not displace the timetable in force. So it
 * takes over on the first day on which it offers at least half as much. In mid-season, lean days are news, as of a
 * strike, and only those are passed over that are too thin to be a timetable.
 */
function takeoverDay({ runs, firstDay, lastDay, force }: Fresh, held: readonly Measured[], today: Day): Day {
  const heldOn = (day: Day) => held.findLast((edition) => startOf(edition) <= day);
  const firstThat = (holds: (day: Day) => boolean) => {
    let day = firstDay;
    while (day < lastDay && !holds(day)) day++;
    return day;
  };
  const usual = heldOn(today)?.runs?.busiestFrom(today) ?? 0;
  const oldRuns = (day: Day) => heldOn(day)?.runs?.on(day) || (day < today ? usual : 0);
  const keepsUp = (day: Day) => runs.on(day) >= MOST * oldRuns(day);
  // A thin day counts where the old one has no more to offer either, as out of season.
  const isPublished = (day: Day) => !runs.isThin(day) || (day >= today && oldRuns(day) > 0 && keepsUp(day));

  const published = firstThat(isPublished);
  const full = firstThat((day) => isPublished(day) && keepsUp(day));
  const old = heldOn(full);
  const isNextSeason = old && endOf(old) <= full + SAMPLE_DAYS && lastDay > endOf(old) + SAMPLE_DAYS && keepsUp(full);
  return isNextSeason && !force ? full : published;
}

/** Throws if the new edition is clearly worse than a working one. */
export function refuseWorse(fresh: Fresh, held: readonly Measured[], now: Instant): void {
  const today = localDay(now, fresh.zone);
  const working = held.filter((edition) => endOf(edition) >= today);
  const start = Math.max(today, takeoverDay(fresh, working, today));
  const rival = working.findLast((edition) => startOf(edition) <= start) ?? working[0];
  if (!rival) return;
  if (fresh.lastDay < today) throw refusal(`expired on ${isoDate(fresh.lastDay)}`);
  const loss = lossAgainst(rival, fresh, start, today);
  if (loss) throw refusal(`has lost most of its trips (${loss})`);
}

/** By runs a day where possible: a season's last edition may list many times the trips of the next one's first. */
function lossAgainst(rival: Measured, fresh: Fresh, start: Day, today: Day): string | undefined {
  const loss = (has: number, had: number, unit = " a day") =>
    has < MOST * had ? `${Math.round(has)}${unit}, down from ${Math.round(had)}` : undefined;
  const { runs } = rival;
  if (!runs) return loss(fresh.trips, rival.trips, "");

  // One that has begun may have withdrawn the days after its end. A coming one that ends so soon is a fragment.
  const last = Math.min(start + SAMPLE_DAYS - 1, endOf(rival), start > today ? Infinity : fresh.lastDay);
  const days = Array.from({ length: last - start + 1 }, (_, offset) => start + offset);
  const mean = (daily: DailyRuns) => days.reduce((sum, day) => sum + daily.on(day), 0) / days.length;
  return (
    loss(fresh.runs.busiestFrom(today), runs.busiestFrom(start) || runs.busiestFrom(today)) ??
    (days.length >= WEEK ? loss(mean(fresh.runs), mean(runs)) : undefined)
  );
}

const refusal = (fault: string) =>
  new WordedError("INVALID_INPUT", [
    `The new timetable ${fault}, so the working one stays in use.`,
    "To take it all the same, run the command with --force.",
  ]);
