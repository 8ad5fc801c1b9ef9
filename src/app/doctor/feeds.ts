import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../../mcp/notices/say.ts";
import { type Clock, type Instant, isoDate, localDay, MINUTE } from "../../model/time.ts";
import type { Catalogue, NamedFeed } from "../../planner/catalogue.ts";
import { liveFeed } from "../../planner/live/live-feed.ts";
import { type Check, type Finding, finding } from "./check.ts";

const SUBJECT = "feeds";
const NOTICE_DAYS = 14;

export const feedsCheck = (catalogue: Catalogue, clock: Clock, isOnlySource: boolean): Check => ({
  subject: SUBJECT,
  // Live data may be slow to come.
  timeLimit: MINUTE,
  async run() {
    const { feeds, problems } = await catalogue.current();
    if (feeds.length + problems.length === 0) {
      const text = "There are none. Add one with: perron feeds add FILE_OR_URL, or find one with: perron feeds search";
      return [finding(isOnlySource ? "warning" : "ok", SUBJECT, text)];
    }
    const each = await Promise.all(
      feeds.map(async (feed) => [datesOf(feed, clock()), ...(await liveDataOf(feed, clock))]),
    );
    return [...each.flat(), ...problems.map((problem) => finding("failed", SUBJECT, say(problem)))];
  },
});

function datesOf({ name, feed: { about, timetable } }: NamedFeed, now: Instant): Finding {
  const subject = `feed ${name}`;
  const today = localDay(now, timetable.zone);
  const [first, last] = [isoDate(about.firstDay), isoDate(about.lastDay)];
  const mend = `Fetch a newer one with: perron feeds update ${name}`;
  if (today > about.lastDay) return finding("failed", subject, `Its timetable expired on ${last}. ${mend}`);
  if (today < about.firstDay) {
    return finding("warning", subject, `Its timetable begins on ${first}. For earlier days, add the current one too.`);
  }
  if (about.lastDay - today < NOTICE_DAYS) return finding("warning", subject, `Its timetable ends on ${last}. ${mend}`);
  return finding("ok", subject, `Timetable from ${first} to ${last}.`);
}

async function liveDataOf(named: NamedFeed, clock: Clock): Promise<Finding[]> {
  if (!named.realtime?.length) return [];
  const subject = `feed ${named.name}`;
  const channels = liveFeed(named, clock);
  await channels.now();
  // A large message may take longer than a question waits.
  while (channels.status().live.state === "not_asked_yet") await sleep(100);
  const { live, problems = [] } = channels.status();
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
