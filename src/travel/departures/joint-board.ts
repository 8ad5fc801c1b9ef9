import type { Place } from "../../model/place.ts";
import { coursesOfRows, sameVehicle } from "../../model/same-vehicle.ts";
import { isSameSite } from "../../model/stations.ts";
import { actual, type BoardEntry } from "../../model/trip.ts";
import { boardOf } from "../../ports/filters.ts";
import type { Answer } from "../../ports/reply.ts";
import type { Board, BoardQuery, Source } from "../../ports/source.ts";
import { jointProvenance, type Panel } from "../sources/panel.ts";

/** So that a row of the feeds near the end is not taken for one that the service lacks. */
const SPARE_ROWS = 10;

/** Further apart, a source's nearest stop is a neighbour of the one that is meant. */
const SAME_STOP_METRES = 250;

/** The stop that a panel's board is of, and who has a part in it. The feeds add no rows from a station down the road. */
export async function boardsOf(
  panel: Panel,
  asked: Place,
  stopAt: (source: Source) => Promise<Place>,
): Promise<{ stop: Place; sources: Panel }> {
  const [lead, feeds] = panel;
  const stop = await stopAt(lead);
  if (!feeds) return { stop, sources: panel };
  if (asked.stations?.length || (await feeds.owns(asked))) return { stop: asked, sources: panel };
  const own = await stopAt(feeds);
  const isSame = own.kind === "stop" && isSameSite(own, stop, SAME_STOP_METRES);
  return { stop, sources: isSame ? panel : [lead] };
}

/** A service has its own name for the board's stop, which would read as another stop's. */
export const namedAs =
  (shown: Place, known: Place) =>
  (entry: BoardEntry): BoardEntry => {
    const { call } = entry;
    const isRenamed = !shown.stations && call.stop.name === known.name && isSameSite(shown, known, SAME_STOP_METRES);
    return isRenamed ? { ...entry, call: { ...call, stop: { ...call.stop, name: shown.name } } } : entry;
  };

/** One reading of a panel's boards. A row that both have is the service's, which has the feeds' live data too. */
export async function jointBoard(
  [lead, feeds]: Panel,
  { arrivals, time, count }: Pick<BoardQuery, "arrivals" | "time" | "count">,
  read: (source: Source, count: number) => Promise<Answer<Board>>,
): Promise<Answer<Board>> {
  if (!feeds) return read(lead, count);
  const [theirs, ours] = await Promise.all([read(lead, count + SPARE_ROWS), read(feeds, count + SPARE_ROWS)]);
  const { stoppedAt } = theirs.value;
  const coursesOf = ({ entries, late = [] }: Board) => coursesOfRows([...entries, ...late], arrivals);
  const [listed, own] = [coursesOf(theirs.value), coursesOf(ours.value)];
  const twins = new Map<BoardEntry, BoardEntry>();
  const further = own.flatMap((course) => {
    const open = listed.filter(({ entry }) => !twins.has(entry));
    const same = sameVehicle(course, open);
    // Each must be the other's best, or a vehicle would take the place of the one that follows it.
    if (!same || (sameVehicle(same, own) ?? course) !== course) return course.entry;
    twins.set(same.entry, course.entry);
    return [];
  });
  const marked = listed.map(({ entry }) => {
    const twin = twins.get(entry);
    return twin ? { ...entry, duplicates: [twin.ref, ...(twin.duplicates ?? [])] } : entry;
  });
  const horizon = listed.length > 0 ? (stoppedAt ?? Infinity) : Infinity;
  const inTurn = (rows: BoardEntry[]) => rows.sort((a, b) => actual(a.moment) - actual(b.moment));
  const rows = [...marked, ...further.filter(({ moment }) => actual(moment) <= horizon)];
  const { entries, late } = boardOf(rows, { time, count });
  const [next] = entries.length > 0 ? [] : inTurn([theirs, ours].flatMap(({ value }) => value.next ?? []));
  const onNoDate = theirs.value.onNoDate && ours.value.onNoDate;
  const alerts = [theirs, ours].flatMap(({ value }) => value.alerts ?? []);
  return { value: { ...theirs.value, entries, late, next, alerts, onNoDate }, ...jointProvenance(theirs, ours) };
}
