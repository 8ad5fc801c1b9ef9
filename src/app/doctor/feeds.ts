import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../../mcp/notices/say.ts";
import { type Clock, type Instant, isoDate, localDay, MINUTE, SECOND } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";
import { byName, type Catalogue, type NamedFeed } from "../../planner/catalogue.ts";
import { liveFeed } from "../../planner/live/live-feed.ts";
import { type Check, type Finding, finding } from "./check.ts";

const SUBJECT = "feeds";
const NOTICE_DAYS = 14;
/** As long as any other check waits. */
const DOWNLOAD_PATIENCE = 10 * SECOND;
const TOO_SLOW =
  `Its live data has not arrived within ${DOWNLOAD_PATIENCE / SECOND} seconds, so it is not checked. ` +
  "A server goes on waiting for it, but a command answers without. `perron feeds list` shows where it comes from.";

export const feedsCheck = (catalogue: Catalogue, clock: Clock, isOnlySource: boolean): Check => ({
  subject: SUBJECT,
  // Live data may be slow to come.
  timeLimit: MINUTE,
  async run() {
    const { feeds, problems } = await catalogue.current().catch((error) => {
      // The cause names the file, which callers are not told.
      throw error.cause instanceof WordedError ? error.cause : error;
    });
    if (feeds.length + problems.length === 0) {
      const text = "There are none. Add one with: perron feeds add FILE_OR_URL, or find one with: perron feeds search";
      return [finding(isOnlySource ? "warning" : "ok", SUBJECT, text)];
    }
    const each = await Promise.all(
      byName(feeds).map(async (editions) => [
        ...datesOf(editions, clock()),
        ...refreshOf(editions[0]),
        ...(await liveDataOf(editions[0], clock)),
      ]),
    );
    return [...each.flat(), ...problems.map((problem) => finding("failed", SUBJECT, say(problem)))];
  },
});

/** Of the edition in force, and of those to come. */
function datesOf([inForce, ...others]: [NamedFeed, ...NamedFeed[]], now: Instant): Finding[] {
  const { name, feed } = inForce;
  const told = (verdict: Finding["verdict"], text: string) => finding(verdict, `feed ${name}`, text);
  const today = localDay(now, feed.timetable.zone);
  const coming = others.map((other) => other.feed.about).filter(({ firstDay }) => firstDay > today);
  const { firstDay, lastDay } = feed.about;
  const end = coming.reduce((day, next) => (next.firstDay === day + 1 ? next.lastDay : day), lastDay);
  const mend = `Fetch a newer one with: perron feeds update ${name}`;

  function standing(): Finding {
    if (today > lastDay) return told("failed", `Its timetable expired on ${isoDate(lastDay)}. ${mend}`);
    if (today < firstDay) {
      return told(
        "warning",
        `Its timetable begins on ${isoDate(firstDay)}. For earlier days, add the current one too.`,
      );
    }
    if (end - today < NOTICE_DAYS) return told("warning", `Its timetable ends on ${isoDate(end)}. ${mend}`);
    return told("ok", `Timetable from ${isoDate(firstDay)} to ${isoDate(lastDay)}.`);
  }
  const next = coming.map(
    (days) => `A coming edition runs from ${isoDate(days.firstDay)} to ${isoDate(days.lastDay)}.`,
  );
  return [standing(), ...next.map((text) => told("ok", text))];
}

function refreshOf({ name, overdue }: NamedFeed): Finding[] {
  const { days, fault } = overdue?.() ?? {};
  if (days === undefined) return [];
  const cause = fault ? ` The last try ended with ${fault}` : "";
  const text = `It has not been refreshed for ${days} days.${cause} Try: perron feeds update ${name}`;
  return [finding("warning", `feed ${name}`, text)];
}

async function liveDataOf(named: NamedFeed, clock: Clock): Promise<Finding[]> {
  if (!named.realtime?.length) return [];
  const subject = `feed ${named.name}`;
  let downloads = 0;
  const realtime = named.realtime.map((channel) => ({
    read(signal: AbortSignal) {
      downloads++;
      return channel.read(signal).finally(() => downloads--);
    },
  }));
  const channels = liveFeed({ ...named, realtime }, clock);
  const givesUp = performance.now() + DOWNLOAD_PATIENCE;
  await channels.now();
  // A large message may take longer than a question waits. One that has arrived is read to its end.
  while (channels.isAwaited()) {
    if (downloads > 0 && performance.now() >= givesUp) return [finding("warning", subject, TOO_SLOW)];
    await sleep(100);
  }
  const [{ live }, { notes: problems }] = [channels.status(), await channels.now()];
  if (problems.length > 0) {
    const mend = "`perron feeds list` shows where it comes from; add the feed again with --realtime to change that.";
    return [finding("failed", subject, `${say(problems)} ${mend}`)];
  }
  const { trips = 0, unknownTrips = 0, alerts = 0 } = live;
  const counts = `Live data: trips ${trips}, unknown trips ${unknownTrips}, alerts ${alerts}.`;
  if (unknownTrips <= trips) return [finding("ok", subject, counts)];
  return [
    finding("warning", subject, `${counts} It may be for a newer timetable; try: perron feeds update ${named.name}`),
  ];
}
