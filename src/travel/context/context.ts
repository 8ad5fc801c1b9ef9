import { PerronError } from "../../model/errors.ts";
import { distinctPasses } from "../../model/pass.ts";
import {
  CONTEXT_FIELDS,
  CONTEXT_PLACES,
  type Context,
  type ContextPlace,
  type Preferences,
} from "../../model/saved-context.ts";
import type { Caller } from "../../ports/context.ts";
import type { Reply } from "../../ports/reply.ts";
import { attempt } from "../places/place-errors.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import type { Ports } from "../ports.ts";
import { contextUnreadable, GAPS, HERE_LASTS, load, placeIn, type Stored, store } from "./context-store.ts";
import { savedName } from "./saved-places.ts";

const NOT_REMEMBERED =
  "Nothing is remembered, because this connection has no session to know the traveller by. " +
  "Pass the ids of places, and any preferences, as arguments of each call.";

export interface ContextQuestion extends Partial<Record<ContextPlace, string>>, Preferences {
  clear?: ((typeof CONTEXT_FIELDS)[number] | "all")[];
}

export interface ContextReply extends Reply {
  context: Context;
  /** False for a caller with no `user`. */
  remembered: boolean;
}

export async function context(ports: Ports, caller: Caller): Promise<ContextReply> {
  return show(await loadWhole(caller, ports), ports, caller);
}

/** Nothing is written until every place is resolved and the reply is ready, so a failure changes nothing. */
export async function setContext(question: ContextQuestion, ports: Ports, caller: Caller): Promise<ContextReply> {
  const before = await loadWhole(caller, ports);
  const changes = await changesFor(question, before, ports, caller);
  const reply = await show({ ...before, ...changes }, ports, caller);
  caller.signal.throwIfAborted();
  if (caller.user !== undefined) await store(caller.user, changes, ports);
  return reply;
}

async function loadWhole(caller: Caller, ports: Ports): Promise<Stored> {
  const stored = await load(caller, ports);
  if (stored.gap === "unreadable") throw contextUnreadable();
  return stored;
}

async function changesFor(question: ContextQuestion, before: Stored, ports: Ports, caller: Caller): Promise<Stored> {
  const { clear = [], wheelchair, bike, passes, language } = question;
  const contradicted = CONTEXT_FIELDS.find((field) => clear.includes(field) && question[field] !== undefined);
  if (contradicted) {
    throw new PerronError(
      "INVALID_INPUT",
      `\`${contradicted}\` is both given and in \`clear\`. Do only one of the two.`,
    );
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
    const resolving: Caller = { ...caller, saved: (other) => placeIn(known, other, ports, caller) };
    changes[name] = await resolvePlace(words, ports, resolving);
  }
  if (changes.here) changes.hereUntil = ports.clock() + HERE_LASTS;
  return changes;
}

async function show(stored: Stored, ports: Ports, caller: Caller): Promise<ContextReply> {
  const context: Context = {
    hereUntil: (stored.here && stored.hereUntil) ?? undefined,
    wheelchair: stored.wheelchair ?? undefined,
    bike: stored.bike ?? undefined,
    passes: stored.passes ?? undefined,
    language: stored.language ?? undefined,
  };
  // A wrong setting must not keep the traveller from seeing or saving the rest.
  const failures: PerronError[] = [];
  for (const name of CONTEXT_PLACES) {
    context[name] = await attempt(placeIn(stored, name, ports, caller), failures, caller.signal);
  }
  const remembered = caller.user !== undefined;
  return {
    now: ports.clock(),
    zone: CONTEXT_PLACES.map((name) => context[name]?.zone).find(Boolean) ?? "UTC",
    context,
    remembered,
    credits: [],
    notes: [
      ...(stored.gap ? [GAPS[stored.gap]] : []),
      ...failures.map(({ message }) => message),
      ...(remembered ? [] : [NOT_REMEMBERED]),
    ],
  };
}
