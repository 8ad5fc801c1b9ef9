/** Whose work something is. Undefined: the one user over stdio, or the server itself. */
export type Caller = string | undefined;

/**
 * Which item goes when `newcomer` wants a place and all are taken: the first of the caller who has the most, counting
 * the place that is wanted. So it is the newcomer's own, unless another has at least as many as it would have.
 */
export function toMakeRoom<T extends { caller: Caller }>(items: readonly T[], newcomer: Caller): T | undefined {
  const counts = new Map([[newcomer, 1]]);
  for (const { caller } of items) counts.set(caller, (counts.get(caller) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return items.find(({ caller }) => counts.get(caller) === most);
}

/** As `toMakeRoom`, where the newcomer can be refused. It is, unless another would still have no fewer than it. */
export function toDisplace<T extends { caller: Caller }>(items: readonly T[], newcomer: Caller): T | undefined {
  const countOf = (caller: Caller) => items.filter((item) => item.caller === caller).length;
  const item = toMakeRoom(items, newcomer);
  return item && countOf(item.caller) > countOf(newcomer) + 1 ? item : undefined;
}

/**
 * For what cannot be taken back: whether a caller who has `own` may take one of the `free`. Each gets at most four
 * fifths of what the others have left, so a lone caller loses little and a later one still finds some.
 */
export const leavesEnough = (own: number, free: number): boolean => own < 4 * free;

const HALF_LIFE_MS = 5000;
const FORGOTTEN_BELOW_MS = 1;

/** How many milliseconds each caller has lately kept others waiting. Time that nobody else wanted is not charged. */
export function timeLedger(now = () => performance.now()) {
  const taken = new Map<Caller, number>();
  let faded = now();

  function fade(): void {
    const halvings = Math.floor((now() - faded) / HALF_LIFE_MS);
    if (halvings === 0) return;
    faded += halvings * HALF_LIFE_MS;
    for (const [caller, ms] of taken) {
      const left = ms / 2 ** halvings;
      if (left < FORGOTTEN_BELOW_MS) taken.delete(caller);
      else taken.set(caller, left);
    }
  }

  function takenBy(caller: Caller): number {
    fade();
    return taken.get(caller) ?? 0;
  }

  return {
    takenBy,
    charge: (caller: Caller, ms: number): void => void taken.set(caller, takenBy(caller) + ms),

    /** Takes out the first item of the caller who has taken least. */
    next<T extends { caller: Caller }>(waiting: T[]): T | undefined {
      fade();
      const ms = waiting.map(({ caller }) => taken.get(caller) ?? 0);
      const least = ms.reduce((a, b) => Math.min(a, b), Infinity);
      return waiting.splice(ms.indexOf(least), 1)[0];
    },
  };
}
