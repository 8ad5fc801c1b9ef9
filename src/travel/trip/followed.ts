import { HOUR, type Instant } from "../../model/time.ts";
import type { Service } from "../../model/trip.ts";
import type { UserContext } from "../../ports/context.ts";
import type { Ports } from "../ports.ts";

/** A run that the traveller has lately planned with or asked about. */
export interface FollowedRun extends Pick<Service, "line" | "lineId"> {
  tripId: string;
  /** When they get off, or else when it ends. */
  ends: Instant;
}

/** What "my tram" means to a caller who can name only its line. One with no `user` follows nothing. */
export interface Followed {
  /** Those that are not over, in the order given. */
  runs(context: UserContext): Promise<FollowedRun[]>;
  /** In place of any others. */
  follow(runs: FollowedRun[], context: UserContext): Promise<void>;
}

/** No longer than any `tripId`. */
const LASTS = 6 * HOUR;
/** It may have fallen behind since. */
const AFTER_ITS_END = HOUR / 2;

const keyOf = (user: string) => `followed:1:${user}`;

export const followed = ({ cache, clock }: Ports): Followed => ({
  async runs({ user }) {
    const runs = user === undefined ? undefined : await cache.get<FollowedRun[]>(keyOf(user));
    return runs?.filter(({ ends }) => clock() < ends + AFTER_ITS_END) ?? [];
  },
  async follow(runs, { user }) {
    if (user !== undefined) await cache.set(keyOf(user), runs, LASTS, user);
  },
});
