import type { UserContext } from "../../ports/context.ts";
import type { Ports } from "../ports.ts";
import type { LocateReply } from "./find-places.ts";
import { resolvePlace } from "./resolve-place.ts";

/** The one place that the words would mean in any other question. */
export async function locate({ words }: { words: string }, ports: Ports, context: UserContext): Promise<LocateReply> {
  const place = await resolvePlace(words, ports, context);
  return { now: ports.clock(), zone: place.zone, place, credits: [], notes: [] };
}
