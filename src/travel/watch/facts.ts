import { isAtRisk } from "../../model/connection.ts";
import { ridesOf } from "../../model/journey.ts";
import { isCancelledAt } from "../../model/status.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { type Alert, actual, type Call, delayMinutes, type Moment, type Service } from "../../model/trip.ts";
import type { Board } from "../../ports/source.ts";
import type { JourneyStatus } from "../check/follow.ts";

/** As many as a board shows unless asked for more. */
const ROWS_SHOWN = 10;
/** A vehicle may leave this much before its time without that being news. */
const LEEWAY = 3 * MINUTE;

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
  /** Whose row it is. While that source is not heard, the row is missing without having gone. */
  source?: string;
}

/** One look at a board or a journey. A fact keeps its key from one look to the next. */
export type Facts = ReadonlyMap<string, Fact>;

interface Told extends Fact {
  /** When a look last bore it out. */
  confirmed: Instant;
}

/** `parts` are each source's own boards. Their rows are kept in sight, since one takes over when another fails. */
export function boardFacts({ entries, alerts }: Board, parts: readonly Board[]): Facts {
  const facts = new Map<string, Fact>([["stop", { state: "", live: false, alerts: wordsOf(alerts) }]]);
  const shown = entries.slice(0, ROWS_SHOWN);
  for (const entry of [...parts.flatMap((part) => part.entries), ...entries]) {
    const { ref, call, moment } = entry;
    // Without the call's stop, which a change of platform replaces.
    facts.set(`${ref.source} ${ref.key} ${moment.planned}`, {
      ...callFact(entry, call, moment),
      source: ref.source,
      aside: !shown.includes(entry),
      // Not the expected time: a late vehicle also drops off the board when live data fails.
      staysUntil: Math.min(moment.planned, actual(moment)) - LEEWAY,
    });
  }
  return facts;
}

export function journeyFacts({ journey, verdict, basis, now, notes }: JourneyStatus): Facts {
  const live = basis === "live" || verdict === "arrived";
  const facts = new Map<string, Fact>([["verdict", { state: verdict, live, unsure: verdict === "unknown" }]]);
  const retimed = notes.filter(({ code }) => code === "ride_retimed");
  const gone = notes.filter(({ code }) => code === "ride_changed" || code === "ride_unsuitable");
  // A source that fails leaves the old times, which is no change back.
  facts.set("retimed", { state: JSON.stringify(retimed), live: retimed.length > 0 });
  facts.set("gone", { state: JSON.stringify(gone), live: false, unsure: gone.length > 0 });
  for (const connection of journey.connections) {
    const { after, status } = connection;
    facts.set(`${after} change`, { state: isAtRisk(connection) ? status : "", live, unsure: status === "unknown" });
  }
  for (const [index, ride] of ridesOf(journey).entries()) {
    const { from, to } = ride;
    if (actual(from.departure) >= now) facts.set(`${index} from`, callFact(ride, from, from.departure));
    if (actual(to.arrival) >= now) facts.set(`${index} to`, callFact(ride, to, to.arrival));
  }
  return facts;
}

function callFact(service: Service, call: Call, moment: Moment): Fact {
  const cancelled = isCancelledAt(service, call);
  const endsEarlyAt = service.plannedTowards && service.towards;
  return {
    state: JSON.stringify([cancelled, call.platform, endsEarlyAt]),
    live: cancelled || [moment.expected, call.plannedPlatform, endsEarlyAt].some((told) => told !== undefined),
    delayMinutes: delayMinutes(moment),
    alerts: wordsOf(service.alerts),
  };
}

const wordsOf = (alerts: Alert[] = []): string[] => alerts.map(({ title, text }) => `${title}\n${text}`);

/** Gives a function that says of each later look whether it has news for someone who knows the first. */
export function newsSince(first: Facts, start: Instant) {
  const told = new Map<string, Told>([...first].map(([key, fact]) => [key, { ...fact, confirmed: start }]));

  return (facts: Facts, now: Instant, heard: readonly string[] = []): boolean => {
    const isUnheard = ({ source }: Fact) => source !== undefined && !heard.includes(source);
    const inDoubt = (old: Told, fact?: Fact) =>
      (fact?.unsure || (old.live && !fact?.live)) && now - old.confirmed < PATIENCE;
    const news = [...told].some(([key, old]) => {
      const fact = facts.get(key);
      if (!fact) return !old.aside && !isUnheard(old) && now < (old.staysUntil ?? now);
      return !(old.aside && fact.aside) && (hasNewAlert(old, fact) || (!inDoubt(old, fact) && differs(old, fact)));
    });

    for (const [key, old] of told) {
      if (!facts.has(key) && !isUnheard(old) && (news || !inDoubt(old))) told.delete(key);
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
