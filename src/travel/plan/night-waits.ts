import { quoted } from "../../lib/text.ts";
import { type Journey, ridesOf } from "../../model/journey.ts";
import { HOUR, localDay } from "../../model/time.ts";
import { actual } from "../../model/trip.ts";
import { wallTime } from "../time/when.ts";

const LONG_WAIT = HOUR;
/** From midnight until then, many stations are locked. */
const NIGHT_ENDS = "05:00";

/** Warns of each long change that falls in the small hours. It may be the only way, so the journey stays on offer. */
export function nightWaits(journeys: readonly Journey[]): string[] {
  const notes = journeys.map(ridesOf).flatMap((rides) =>
    rides.flatMap(({ from: { stop, departure }, stayAboard }, index) => {
      const before = rides[index - 1];
      if (!before || stayAboard) return [];
      const [start, end] = [actual(before.to.arrival), actual(departure)];
      const [since, until] = [wallTime(start, stop.zone), wallTime(end, stop.zone)];
      const isAtNight = since.slice(-5) < NIGHT_ENDS || localDay(start, stop.zone) < localDay(end, stop.zone);
      if (end - start < LONG_WAIT || !isAtNight) return [];
      return `A change at ${quoted(stop.name)} means waiting at night, from ${since} to ${until}. The station may be closed.`;
    }),
  );
  return [...new Set(notes)];
}
