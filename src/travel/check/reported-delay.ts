import { nth } from "../../lib/nth.ts";
import { quoted } from "../../lib/text.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { delayMinutes } from "../../model/trip.ts";
import type { CheckState } from "./state.ts";
import { asPlanned, reachedAt, type TrackedLeg } from "./tracked-journey.ts";
import type { Whereabouts } from "./whereabouts.ts";

/** The ride that someone who is this late is on: the first that has not ended, unless it has not begun either. */
export function legByClock(legs: TrackedLeg[], minutes: number, now: Instant): number {
  const onSchedule = now - minutes * MINUTE;
  const index = legs.findIndex(({ ride }) => ride.to.arrival.planned >= onSchedule);
  if (index < 0) return legs.length - 1;
  return index > 0 && nth(legs, index).ride.from.departure.planned > onSchedule ? index - 1 : index;
}

/** A vehicle that should have reached its next stop by now is late by at least that much, whatever the data says. */
export function impliedDelay(legs: TrackedLeg[], { state, leg, call }: Whereabouts, now: Instant): number | undefined {
  const current = nth(legs, leg);
  const next = state === "at" && call < current.alight ? current.calls[call + 1] : undefined;
  if (!next?.arrival || now < reachedAt(current, next) + MINUTE) return undefined;
  return Math.floor((now - next.arrival.planned) / MINUTE);
}

/** Applies the delay to one ride, and to those that its vehicle continues as. Live times that disagree are dropped. */
export function withDelay(legs: TrackedLeg[], index: number, minutes: number, { notes }: CheckState): TrackedLeg[] {
  const { ride } = nth(legs, index);
  const live = delayMinutes(ride.to.arrival);
  const disagreement = live === undefined || live === minutes ? "" : ` Live data says ${live} min, and was set aside.`;
  const vehicle = `${quoted(ride.line, 30)} from ${quoted(ride.from.stop.name)}`;
  notes.push(`The reported delay of ${minutes} min was applied to ${vehicle}.${disagreement}`);

  const nextChange = legs.findIndex((leg, at) => at > index && !leg.ride.stayAboard);
  return legs.map((leg, at) => {
    if (at < index || (nextChange >= 0 && at >= nextChange)) return leg;
    return { ...(delayMinutes(leg.ride.to.arrival) === minutes ? leg : asPlanned(leg)), reported: minutes };
  });
}
