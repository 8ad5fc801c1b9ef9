import { distinctNotices, type Notice } from "./notice.ts";
import { type Instant, isoTime } from "./time.ts";
import type { Alert, Call, Departing } from "./trip.ts";

/** A strike may stop many lines, each with an alert of its own. */
const MOST_TOLD = 2;

/** A ride that the traveller could have used, but for an alert. */
export interface LostRide {
  line: string;
  cancelled?: boolean;
  from: Departing;
  to: Call;
  cause: Alert;
}

/** Names each alert once, with the first ride that it took away. */
export function notRunningNotes(lost: Iterable<LostRide>): Notice[] {
  let notes: Notice[] = [];
  for (const { line, cancelled, from, to, cause } of lost) {
    const { title, text, url } = cause;
    const local = (time: Instant | undefined) => (time === undefined ? undefined : isoTime(time, from.stop.zone));
    const note: Notice = {
      code: "not_running",
      line,
      time: isoTime(from.departure.planned, from.stop.zone),
      stop: cancelled ? undefined : [from, to].find((call) => call.cancelled)?.stop.name,
      title,
      text,
      from: local(cause.from),
      until: local(cause.until),
      url,
    };
    notes = distinctNotices([...notes, note]);
    if (notes.length === MOST_TOLD) break;
  }
  return notes;
}
