import { type Instant, MINUTE } from "../../model/time.ts";

/** A delay is news once it has moved this far from the one last told. */
const DELAY_STEP_MINUTES = 3;
/** Live data may be missing for this long before the timetable in its place counts as a change. */
const PATIENCE = 5 * MINUTE;
const ALERTS_REMEMBERED = 100;

/** What is known of one thing that is watched: a row of a board, a call of a journey, its verdict. */
export interface Fact {
  /** Any change to this is news. */
  state: string;
  /** Whether live data says so. */
  live: boolean;
  /** A source that failed for a moment would say the same. */
  unsure?: boolean;
  delayMinutes?: number;
  alerts?: string[];
  /** Not of concern at present, as it has passed or is too far down the board. */
  aside?: boolean;
  /** It has no reason to disappear before this. */
  staysUntil?: Instant;
}

/** One look at a board or a journey. A fact keeps its key from one look to the next. */
export type Facts = ReadonlyMap<string, Fact>;

interface Told extends Fact {
  /** When a look last bore it out. */
  confirmed: Instant;
}

/** Gives a function that says of each later look whether it has news for someone who knows the first. */
export function newsSince(first: Facts, start: Instant): (facts: Facts, now: Instant) => boolean {
  const told = new Map<string, Told>([...first].map(([key, fact]) => [key, { ...fact, confirmed: start }]));

  return (facts, now) => {
    const inDoubt = (old: Told, fact?: Fact) =>
      (fact?.unsure || (old.live && !fact?.live)) && now - old.confirmed < PATIENCE;
    const news = [...told].some(([key, old]) => {
      const fact = facts.get(key);
      if (!fact) return !old.aside && now < (old.staysUntil ?? now);
      return !(old.aside && fact.aside) && (hasNewAlert(old, fact) || (!inDoubt(old, fact) && differs(old, fact)));
    });

    for (const [key, old] of told) {
      if (!facts.has(key) && (news || !inDoubt(old))) told.delete(key);
    }
    for (const [key, fact] of facts) {
      const old = told.get(key);
      if (old && !news && inDoubt(old, fact)) continue;
      // Small steps of a delay add up until they are told.
      const delayMinutes = old && !news && !fact.aside ? old.delayMinutes : fact.delayMinutes;
      const alerts = [...new Set([...(fact.alerts ?? []), ...(old?.alerts ?? [])])];
      alerts.length = Math.min(alerts.length, (fact.alerts?.length ?? 0) + ALERTS_REMEMBERED);
      told.set(key, { ...fact, delayMinutes, alerts, confirmed: now });
    }
    return news;
  };
}

const hasNewAlert = (old: Fact, { alerts = [] }: Fact): boolean => alerts.some((alert) => !old.alerts?.includes(alert));

const differs = (old: Fact, fact: Fact): boolean =>
  old.state !== fact.state || Math.abs((fact.delayMinutes ?? 0) - (old.delayMinutes ?? 0)) >= DELAY_STEP_MINUTES;
