import { PerronError } from "../../model/errors.ts";
import { distinctNotices, type Notice } from "../../model/notice.ts";
import type { Place } from "../../model/place.ts";
import { HOUR, type Instant, isoDate, localDay } from "../../model/time.ts";
import type { RequestContext } from "../../ports/context.ts";
import { type Answer, provenance } from "../../ports/reply.ts";
import type { Coverage, Source, Traffic } from "../../ports/source.ts";
import type { Ports } from "../ports.ts";
import { failureNotes, failuresAmong, isLocal, type Setback, takeTurn, throwIfUnanswered } from "./turn.ts";

/** Further from now than this, live data has little to add to a timetable. */
const LIVE_HORIZON = 3 * HOUR;

export interface Scope extends Traffic {
  /** The source that gave the page or the leg before, which goes first. */
  stayWith?: string;
}

/** The sources that cover these places at this time, in the order in which to ask them. Never empty. */
export async function sourcesFor(scope: Scope, ports: Ports): Promise<Source[]> {
  const { places, time, stayWith } = scope;
  const rated = await Promise.all(
    ports.sources.map(async (source) => {
      const coverage = await coverageOfAll(source, scope);
      const rank = source.name === stayWith ? 0 : lacksLiveData(coverage, scope, ports) ? 2 : 1;
      return coverage.includes("none") ? [] : [{ source, rank }];
    }),
  );
  const covering = rated.flat().sort((a, b) => a.rank - b.rank);
  if (covering.length > 0) return covering.map(({ source }) => source);
  // The feeds can say just what they lack, and how to get it.
  if (ports.sources.some(isLocal)) return ports.sources.filter(isLocal);
  throw new PerronError("NOT_COVERED", {
    code: "not_covered",
    sources: ports.sources.map(({ name }) => name),
    places: places.map(({ name }) => name),
    day: isoDate(localDay(time, places[0]?.zone ?? "UTC")),
  });
}

export const lacksLiveData = (coverage: Coverage[], { time }: Scope, { seeksBest, clock }: Ports): boolean =>
  seeksBest && Math.abs(time - clock()) <= LIVE_HORIZON && coverage.includes("timetable");

export const coverageOfAll = (source: Source, { places, time }: Scope): Promise<Coverage[]> =>
  Promise.all(places.map((place) => coverageOf(source, place, time)));

async function coverageOf(source: Source, place: Place, time: Instant): Promise<Coverage> {
  for (const part of [place, ...(place.stations ?? [])]) {
    const coverage = await source.coverage(part, time);
    if (coverage !== "none") return coverage;
  }
  return "none";
}

/** What is told of a source that had nothing. An alert that is the reason holds for the other's answer too. */
export const passedOver = ({ source, notes = [] }: Answer<unknown> & { source: Source }, instead: Source): Notice[] => [
  { code: "source_had_nothing", source: source.name, instead: instead.name },
  ...notes.filter(({ code }) => code === "not_running"),
];

/**
 * The whole answer of the first source that has one, with a note on each that failed or had nothing.
 * If all are empty it is the first one's, unless a source that was preferred to it failed.
 */
export async function askSources<S extends Source, T>(
  sources: readonly S[],
  context: RequestContext,
  ask: (source: S, context: RequestContext) => Promise<Answer<T>>,
  isEmpty: (value: T, source: S) => boolean = () => false,
): Promise<Answer<T> & { source: S }> {
  const setbacks: Setback[] = [];
  const empty: (Answer<T> & { source: S; afterFailure: boolean })[] = [];
  for (const source of sources) {
    // An empty answer in hand is worth keeping time for.
    const share = source === sources.at(-1) && empty.length === 0 ? "all" : "half";
    const answer = await takeTurn(source, context, share, (turn) => ask(source, turn));
    if (answer instanceof PerronError) {
      setbacks.push({ source: source.name, error: answer });
    } else if (isEmpty(answer.value, source)) {
      empty.push({ ...answer, source, afterFailure: failuresAmong(setbacks).length > 0 });
    } else {
      const passed = empty.flatMap((other) => passedOver(other, source));
      const notes = distinctNotices([...failureNotes(setbacks), ...passed, ...(answer.notes ?? [])]);
      return { ...answer, source, notes };
    }
  }
  const [first] = empty;
  if (first && !first.afterFailure) {
    const { credits, notes } = provenance(empty);
    return { value: first.value, source: first.source, credits, notes: [...failureNotes(setbacks), ...notes] };
  }
  throwIfUnanswered(setbacks, false);
  throw new PerronError("NOT_COVERED", { code: "no_timetable" });
}
