import { arrivalOf, departureOf, type Journey, ridesOf } from "../../model/journey.ts";
import { type Mode, modesPassing, passesModes, REPLACED_MODES } from "../../model/mode.ts";
import type { Notice } from "../../model/notice.ts";
import { DAY, type Instant, isoTime } from "../../model/time.ts";
import { actual, type BoardEntry, type Service } from "../../model/trip.ts";
import { hurried, type RequestContext } from "../../ports/context.ts";
import { boardOf } from "../../ports/filters.ts";
import type { Answer } from "../../ports/reply.ts";
import type { Board, BoardQuery, Plan, PlanQuery, Shortfall, Source } from "../../ports/source.ts";

/** How many of a stop's next buses are looked through at first. */
const BUSES_SIFTED = 50;
/** If the buses run out before the trains do, they are asked for once more, up to these numbers. */
const MOST_BUSES_SIFTED = 200;
const MOST_JOURNEYS_SIFTED = 12;

/** A list of journeys or of a board's rows. Its `sign` is -1 if it runs back from the time asked for. */
interface Listing<V extends Shortfall, T> {
  sign: 1 | -1;
  zone: string;
  rowsOf(value: V): T[];
  timeOf(row: T): Instant;
  isReplacement(row: T): boolean;
  /** The same question, with buses. */
  withBuses(count: number): Promise<Answer<V>>;
  /** How many are asked for at first, and if those fall short. */
  busCounts: [number, number];
}

/**
 * To the live services a replacement bus is a bus like any other, and cannot be asked for. Letting buses into a search
 * for trains would crowd the trains out, so the replacements come from a second question, asked at the same time.
 */
export function withReplacements(source: Source): Source {
  async function plan(query: PlanQuery, context: RequestContext): Promise<Answer<Plan>> {
    const { modes, arriveBy, count } = query;
    if (!leavesOutReplacements(modes)) return source.plan(query, context);
    const isWanted = passesModes(modes);
    const { answer, rows } = await together<Plan, Journey>(source.plan(query, context), query, {
      sign: arriveBy ? -1 : 1,
      zone: (arriveBy ? query.to : query.from).zone,
      rowsOf: ({ journeys }) => journeys,
      timeOf: (journey) => actual(arriveBy ? arrivalOf(journey) : departureOf(journey)),
      isReplacement: (journey) => ridesOf(journey).some(isAdded(modes)) && ridesOf(journey).every(isWanted),
      withBuses: (count) => source.plan({ ...query, modes: [...modes, "bus"], count }, hurried(context)),
      busCounts: [count, MOST_JOURNEYS_SIFTED],
    });
    return rows ? { ...answer, value: { journeys: rows, stoppedAt: answer.value.stoppedAt } } : answer;
  }

  async function board(query: BoardQuery, context: RequestContext): Promise<Answer<Board>> {
    const { modes, count } = query;
    if (!leavesOutReplacements(modes)) return source.board(query, context);
    const isWanted = passesModes(modes);
    const { answer, rows } = await together<Board, BoardEntry>(source.board(query, context), query, {
      sign: 1,
      zone: query.stop.zone,
      rowsOf: ({ entries }) => entries,
      timeOf: ({ moment }) => actual(moment),
      isReplacement: (entry) => isAdded(modes)(entry) && isWanted(entry),
      withBuses: (count) => source.board({ ...query, modes: ["bus", "coach"], count }, hurried(context)),
      busCounts: [query.line || query.towards ? count : BUSES_SIFTED, MOST_BUSES_SIFTED],
    });
    const { alerts, stoppedAt, late = [] } = answer.value;
    return rows ? { ...answer, value: { ...boardOf([...rows, ...late], query), alerts, stoppedAt } } : answer;
  }

  /**
   * The question's own answer, and if there are replacements, its `rows` with them in order of time. It stands even if
   * the buses cannot be had, and then says so.
   */
  async function together<V extends Shortfall, T>(
    asked: Promise<Answer<V>>,
    { time, count }: { time: Instant; count: number },
    { sign, zone, rowsOf, timeOf, isReplacement, withBuses, busCounts: [few, many] }: Listing<V, T>,
  ): Promise<{ answer: Answer<V>; rows?: T[] }> {
    const distance = (row: T) => sign * timeOf(row);
    const closestFirst = (rows: T[]) => rows.toSorted((a, b) => distance(a) - distance(b));
    const lastOf = (rows: T[], most: number) => closestFirst(rows).map(distance)[most - 1] ?? Infinity;
    const stopOf = ({ stoppedAt }: V) => (stoppedAt === undefined ? Infinity : sign * stoppedAt);
    const sift = (most: number) =>
      withBuses(most).then(
        ({ value }) => ({
          replacements: rowsOf(value).filter(isReplacement),
          edge: Math.min(stopOf(value), lastOf(rowsOf(value), most)),
          hasStopped: value.stoppedAt !== undefined,
        }),
        () => undefined,
      );

    const [answer, first] = await Promise.all([asked, sift(few)]);
    const noting = (note: Notice) => ({ ...answer, notes: [...(answer.notes ?? []), note] });
    if (!first) return { answer: noting({ code: "replacements_unknown", source: source.name }) };

    const own = rowsOf(answer.value);
    const fallsShort = ({ replacements, edge }: typeof first) =>
      edge < Math.min(lastOf([...own, ...replacements], count), stopOf(answer.value), sign * time + DAY);
    const buses = (fallsShort(first) && !first.hasStopped && many > few && (await sift(many))) || first;
    // Beyond the end of a full list, trains could be missing.
    const end = Math.min(stopOf(answer.value), own.length < count ? Infinity : Math.max(...own.map(distance)));
    const added = buses.replacements.filter((row) => distance(row) <= end);
    return {
      answer: fallsShort(buses)
        ? noting({ code: "replacements_until", time: isoTime(sign * buses.edge, zone) })
        : answer,
      rows: added.length > 0 ? closestFirst([...own, ...added]) : undefined,
    };
  }

  return { ...source, plan, board };
}

/** A replacement that the question for these modes does not find by itself. */
const isAdded =
  (modes: Mode[]) =>
  ({ mode, replaces }: Service): boolean =>
    replaces !== undefined && !modes.includes(mode);

function leavesOutReplacements(modes: Mode[] | undefined): modes is Mode[] {
  const passing = modesPassing(modes);
  return !passing.includes("bus") && REPLACED_MODES.some((mode) => passing.includes(mode));
}
