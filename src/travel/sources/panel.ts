import { PerronError } from "../../model/errors.ts";
import { type Notice, present } from "../../model/notice.ts";
import { SECOND } from "../../model/time.ts";
import { deadlineIn, type RequestContext } from "../../ports/context.ts";
import { type Answer, provenance } from "../../ports/reply.ts";
import type { Source } from "../../ports/source.ts";
import type { Ports } from "../ports.ts";
import { askSources, coverageOfAll, lacksLiveData, passedOver, type Scope } from "./ask-sources.ts";
import { failureNotes, failuresAmong, isLocal, type Setback, takeTurn } from "./turn.ts";

/** With an answer of the feeds in hand, a service has half of this time, and the next one half of the rest. */
const PATIENCE = 7 * SECOND;

/** Who answers together: one source, or a service and the feeds. */
export type Panel<S extends Source = Source> = readonly [lead: S, feeds?: S];

/** What the feeds lack is not so of a panel's answer. */
const OF_FEEDS_ALONE: Notice["code"][] = ["modes_not_in_data", "served_only_by", "feed_thin", "feed_lapsed"];

export function jointProvenance(service: Answer<unknown>, feeds: Answer<unknown>) {
  return provenance([service, { ...feeds, notes: feeds.notes?.filter(({ code }) => !OF_FEEDS_ALONE.includes(code)) }]);
}

/** The feeds, if they are among these sources and a service among them may have traffic that they lack. */
export async function partialFeeds<S extends Source>(sources: readonly S[], scope: Scope, { seeksBest }: Ports) {
  const feeds = sources.find(isLocal);
  return seeksBest && sources.length > 1 && (await feeds?.holdsAll?.(scope)) === false ? feeds : undefined;
}

/**
 * For a question whose answer is the best, or all, of the traffic. Where the feeds may hold only some of that, a service
 * answers together with them. Their timetable alone is not added to a service's live data, which it may contradict.
 */
export async function askForAll<S extends Source, T>(
  sources: readonly S[],
  scope: Scope,
  ports: Ports,
  context: RequestContext,
  ask: (panel: Panel<S>, context: RequestContext) => Promise<Answer<T>>,
  isEmpty: (value: T, source: S) => boolean,
): Promise<Answer<T> & { source: S }> {
  const feeds = await partialFeeds(sources, scope, ports);
  const alone = (source: S, turn: RequestContext) => ask([source], turn);
  if (!feeds) return askSources(sources, context, alone, isEmpty);
  const services = sources.filter((source) => source !== feeds);
  const isOutranked = lacksLiveData(await coverageOfAll(feeds, scope), scope, ports);

  const own = await takeTurn(feeds, context, "half", (turn) => alone(feeds, turn));
  if (own instanceof PerronError || isEmpty(own.value, feeds)) {
    const askOnce = async (source: S, turn: RequestContext) =>
      source !== feeds ? alone(source, turn) : own instanceof PerronError ? Promise.reject(own) : own;
    return askSources(sources, context, askOnce, isEmpty);
  }
  const together = (service: S, turn: RequestContext) => ask(isOutranked ? [service] : [service, feeds], turn);
  return improveOn({ ...own, source: feeds }, services, context, together, isOutranked ? isEmpty : undefined);
}

/** The answer of the first service that gives one soon, or else the feeds' own with a word on what it may lack. */
export async function improveOn<S extends Source, T>(
  own: Answer<T> & { source: S },
  services: readonly S[],
  context: RequestContext,
  ask: (service: S, context: RequestContext) => Promise<Answer<T>>,
  isEmpty: (value: T, source: S) => boolean = () => false,
): Promise<Answer<T> & { source: S; failure?: PerronError }> {
  const soon = deadlineIn(PATIENCE);
  const { at, hung } = context.deadline ?? soon;
  const hurried = { ...context, deadline: { at: Math.min(at, soon.at), hung } };
  const setbacks: Setback[] = [];
  const passed: Notice[] = [];
  for (const source of services) {
    const answer = await takeTurn(source, hurried, "half", (turn) => ask(source, turn));
    if (answer instanceof PerronError) setbacks.push({ source: source.name, error: answer });
    else if (isEmpty(answer.value, source)) passed.push(...passedOver({ ...answer, source }, own.source));
    else return { ...answer, source, notes: [...failureNotes(setbacks), ...(answer.notes ?? [])] };
  }
  const failure = failuresAmong(setbacks)[0]?.error;
  const partial = present([failure && { code: "feeds_partial" }]);
  return { ...own, failure, notes: [...failureNotes(setbacks), ...passed, ...partial, ...(own.notes ?? [])] };
}
