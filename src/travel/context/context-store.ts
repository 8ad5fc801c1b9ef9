import type { TravelNeeds } from "../../model/change-time.ts";
import { PerronError } from "../../model/errors.ts";
import type { Place } from "../../model/place.ts";
import type { ContextPlace, SavedContext } from "../../model/saved-context.ts";
import { HOUR, type Instant } from "../../model/time.ts";
import { unlessAway } from "../../ports/cache.ts";
import type { RequestContext, UserContext } from "../../ports/context.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import type { Ports } from "../ports.ts";
import { amendContext, readContext } from "./context-record.ts";

/** People move, and a board for where they were this morning would look just like the right one. */
export const HERE_LASTS = HOUR;

/** What the traveller is told of each gap. */
export const GAPS = { unreadable: { code: "context_unreadable" }, lost: { code: "context_lost" } } as const;
const MEANWHILE = { notes: [{ code: "context_as_arguments" }] } as const;

/** Null marks a field as cleared, which also hides its preset. */
type Fields = { [Field in keyof SavedContext]?: SavedContext[Field] | null };

/** With a `gap`, an empty field does not mean that nothing was saved. */
export type Stored = Fields & { gap?: keyof typeof GAPS };

/** The context of whoever started this process is nobody else's concern, and ends with it. */
const isOwner = (user: string, { presets }: Ports) => presets?.user === user;
const OWNER = "context:owner";

export async function store(user: string, fields: Fields, ports: Ports): Promise<void> {
  if (isOwner(user, ports)) return ports.cache.own.amendRecord(OWNER, fields, Infinity);
  await amendContext(user, fields, ports.cache).catch((error) => {
    unlessAway(error);
    throw new PerronError("SERVICE_UNAVAILABLE", { code: "context_not_saved" }, MEANWHILE);
  });
}

export async function load({ user }: UserContext, ports: Ports): Promise<Stored> {
  if (user === undefined) return {};
  const { cache, clock } = ports;
  if (isOwner(user, ports)) return withoutStale(await cache.own.record<Fields>(OWNER, Infinity), clock());
  // No copy stands in: another instance may have changed or cleared what this one last saw.
  const record = await readContext<Fields>(user, cache).catch(unlessAway);
  if (!record) return { gap: "unreadable" };
  return { ...withoutStale(record.fields, clock()), ...(record.lost && { gap: "lost" }) };
}

/** They go before what a journey was planned for, as they may have been saved since. */
export const savedNeeds = ({ wheelchair, bike }: Stored): TravelNeeds => ({
  ...(wheelchair && { wheelchair }),
  ...(bike && { bike }),
});

export const contextUnreadable = () => new PerronError("SERVICE_UNAVAILABLE", GAPS.unreadable, MEANWHILE);

function withoutStale({ here, hereUntil, ...lasting }: Stored, now: Instant): Stored {
  return here && hereUntil && now < hereUntil ? { ...lasting, here, hereUntil } : lasting;
}

/** The place that was saved under this name, or else the one that a setting names. */
export async function placeIn(
  stored: Stored,
  name: ContextPlace,
  ports: Ports,
  { user, signal, language, deadline }: UserContext,
): Promise<Place | undefined> {
  // The other places are also looked up for a question that can do without them.
  if (stored.gap === "unreadable" && (name === "home" || name === "work")) throw contextUnreadable();
  if (stored[name] !== undefined) return stored[name] ?? undefined;
  const { presets } = ports;
  if (name !== "home" && name !== "work") return undefined;
  const words = presets && presets.user === user && presets[name];
  if (!words) return undefined;
  // Without the rest of the caller, so that a setting means the same place wherever the traveller is.
  const context: RequestContext = { signal, language, deadline };
  try {
    return await resolvePlace(words, ports, context);
  } catch (error) {
    if (!(error instanceof PerronError) || signal.aborted) throw error;
    throw error.framed((cause) => ({ code: "in_setting", name, cause }));
  }
}
