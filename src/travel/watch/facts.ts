import type { Alert } from "../../model/alert.ts";
import { isAtRisk } from "../../model/connection.ts";
import { ridesOf } from "../../model/journey.ts";
import { isCancelledAt } from "../../model/status.ts";
import { MINUTE } from "../../model/time.ts";
import { actual, type Call, delayMinutes, type Moment, type Service } from "../../model/trip.ts";
import type { Board } from "../../ports/source.ts";
import type { JourneyStatus } from "../check/follow.ts";
import type { Fact, Facts } from "./changes.ts";

/** As many as a board shows unless asked for more. */
const ROWS_SHOWN = 10;
/** A vehicle may leave this much before its time without that being news. */
const LEEWAY = 3 * MINUTE;

export function boardFacts({ entries, alerts }: Board): Facts {
  const facts = new Map<string, Fact>([["stop", { state: "", live: false, alerts: wordsOf(alerts) }]]);
  for (const [row, entry] of entries.entries()) {
    const { ref, call, moment } = entry;
    // Without the call's stop, which a change of platform replaces.
    facts.set(`${ref.source} ${ref.key} ${moment.planned}`, {
      ...callFact(entry, call, moment),
      aside: row >= ROWS_SHOWN,
      // Not the expected time: a late vehicle also drops off the board when live data fails.
      staysUntil: Math.min(moment.planned, actual(moment)) - LEEWAY,
    });
  }
  return facts;
}

export function journeyFacts({ journey, verdict, basis, now }: JourneyStatus): Facts {
  const live = basis === "live" || verdict === "arrived";
  const facts = new Map<string, Fact>([["verdict", { state: verdict, live, unsure: verdict === "unknown" }]]);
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
