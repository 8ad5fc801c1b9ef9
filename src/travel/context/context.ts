import { attempt, invalidInput, type PerronError } from "../../model/errors.ts";
import { present } from "../../model/notice.ts";
import { distinctPasses } from "../../model/pass.ts";
import {
  CONTEXT_FIELDS,
  CONTEXT_PLACES,
  type ContextPlace,
  type Preferences,
  type SavedContext,
} from "../../model/saved-context.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Reply } from "../../ports/reply.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import type { Ports } from "../ports.ts";
import { recognised } from "../sources/hand-over.ts";
import { contextUnreadable, GAPS, HERE_LASTS, lasts, load, placeIn, store } from "./context-store.ts";
import type { Stored } from "./lasting-context.ts";
import { savedName } from "./saved-places.ts";

export interface ContextQuestion extends Partial<Record<ContextPlace, string>>, Preferences {
  clear?: ((typeof CONTEXT_FIELDS)[number] | "all")[];
}

export interface ContextReply extends Reply {
  saved: SavedContext;
  /** False for a caller with no `user`. */
  remembered: boolean;
  /** It outlives the process, but for the places of the moment. */
  lasts: boolean;
}

export async function showContext(ports: Ports, context: UserContext): Promise<ContextReply> {
  return show(await loadWhole(context, ports), ports, context);
}

/** Nothing is written until every place is resolved and the reply is ready, so a failure changes nothing. */
export async function setContext(question: ContextQuestion, ports: Ports, context: UserContext): Promise<ContextReply> {
  const afresh = question.clear?.includes("all");
  // What cannot be read can still be erased.
  const before = afresh ? {} : await loadWhole(context, ports);
  const changes = await changesFor(question, before, ports, context);
  const reply = await show({ ...before, ...changes }, ports, context);
  context.signal.throwIfAborted();
  if (context.user !== undefined) await store(context.user, changes, ports, { afresh });
  return reply;
}

async function loadWhole(context: UserContext, ports: Ports): Promise<Stored> {
  const stored = await load(context, ports);
  if (stored.gap === "unreadable") throw contextUnreadable();
  return stored;
}

async function changesFor(
  question: ContextQuestion,
  before: Stored,
  ports: Ports,
  context: UserContext,
): Promise<Stored> {
  const { clear = [], wheelchair, bike, passes, language } = question;
  const contradicted = CONTEXT_FIELDS.find((field) => clear.includes(field) && question[field] !== undefined);
  if (contradicted) {
    throw invalidInput({ code: "given_and_cleared", field: contradicted });
  }
  const changes: Stored = {};
  for (const field of CONTEXT_FIELDS) if (clear.includes(field) || clear.includes("all")) changes[field] = null;
  if (wheelchair !== undefined) changes.wheelchair = wheelchair;
  if (bike !== undefined) changes.bike = bike;
  if (passes !== undefined) changes.passes = distinctPasses(passes) ?? null;
  if (language !== undefined) changes.language = language;

  // Names go first, so that `here: "home"` means the home that the same call gives.
  const given = CONTEXT_PLACES.flatMap((name) => (question[name] ? [{ name, words: question[name] }] : []));
  given.sort((a, b) => Number(savedName(a.words) !== undefined) - Number(savedName(b.words) !== undefined));
  for (const { name, words } of given) {
    // Where the traveller was says nothing about where they are now.
    const known = { ...before, ...changes, ...(name === "here" && !savedName(words) && { here: null }) };
    const resolving: UserContext = { ...context, saved: (other) => placeIn(known, other, ports, context) };
    changes[name] = await resolvePlace(words, ports, resolving);
  }
  if (changes.here) changes.hereUntil = ports.clock() + HERE_LASTS;
  return changes;
}

async function show(stored: Stored, ports: Ports, context: UserContext): Promise<ContextReply> {
  const saved: SavedContext = {
    hereUntil: (stored.here && stored.hereUntil) ?? undefined,
    wheelchair: stored.wheelchair ?? undefined,
    bike: stored.bike ?? undefined,
    passes: stored.passes ?? undefined,
    language: stored.language ?? undefined,
  };
  // A wrong setting must not keep the traveller from seeing or saving the rest.
  const failures: PerronError[] = [];
  for (const name of CONTEXT_PLACES) {
    const place = await attempt(placeIn(stored, name, ports, context), failures, context.signal);
    saved[name] =
      place && ((await attempt(recognised(place, ports.sources, context), failures, context.signal)) ?? place);
  }
  const remembered = context.user !== undefined;
  return {
    now: ports.clock(),
    zone: CONTEXT_PLACES.map((name) => saved[name]?.zone).find(Boolean) ?? "UTC",
    saved,
    remembered,
    lasts: lasts(context, ports),
    credits: [],
    notes: present([
      stored.gap && GAPS[stored.gap],
      ...failures.flatMap(({ notice, notes }) => [notice, ...notes]),
      !remembered && { code: "not_remembered" },
    ]),
  };
}
