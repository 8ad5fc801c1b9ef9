import { isShared } from "../../ports/cache.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Ports } from "../ports.ts";
import { isSessionUser } from "./context-record.ts";

/** Every process that is started on the same store has the same one. No signed-in person's id is so short. */
const OWNER = "owner";

/** Whoever started this process. */
export const isOwner = (user: string, { presets }: Ports): boolean => presets?.user === user;

/** The name under which a user is known again by a later process. A session's user has none. */
export function personOf({ user }: Pick<UserContext, "user">, ports: Ports): string | undefined {
  if (user === undefined || isSessionUser(user)) return undefined;
  return isOwner(user, ports) ? OWNER : user;
}

/** Whether what the memory keeps of this user also goes into the cache that instances share. */
export const isCopiedToCache = (user: string | undefined, ports: Ports): boolean =>
  user !== undefined && isShared(ports.cache) && !isOwner(user, ports);
