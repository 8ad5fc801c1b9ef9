import { nth } from "../../lib/nth.ts";
import { quoted } from "../../lib/text.ts";
import { type Instant, MINUTE } from "../../model/time.ts";
import { delayMinutes } from "../../model/trip.ts";
import { asPlanned, reachedAt, type Stage } from "./course.ts";
import type { Inquiry } from "./inquiry.ts";
import type { Whereabouts } from "./whereabouts.ts";

/** The ride that someone who is this late is on: the first that has not ended, unless it has not begun either. */
export function stageByClock(stages: Stage[], minutes: number, now: Instant): number {
  const onSchedule = now - minutes * MINUTE;
  const index = stages.findIndex(({ ride }) => ride.to.arrival.planned >= onSchedule);
  if (index < 0) return stages.length - 1;
  return index > 0 && nth(stages, index).ride.from.departure.planned > onSchedule ? index - 1 : index;
}

/** A vehicle that should have reached its next stop by now is late by at least that much, whatever the data says. */
export function impliedDelay(stages: Stage[], { state, stage, call }: Whereabouts, now: Instant): number | undefined {
  const current = nth(stages, stage);
  const next = state === "at" && call < current.alight ? current.calls[call + 1] : undefined;
  if (!next?.arrival || now < reachedAt(current, next) + MINUTE) return undefined;
  return Math.floor((now - next.arrival.planned) / MINUTE);
}

/** Applies the delay to one ride, and to those that its vehicle continues as. Live times that disagree are dropped. */
export function withDelay(stages: Stage[], index: number, minutes: number, { notes }: Inquiry): Stage[] {
  const { ride } = nth(stages, index);
  const live = delayMinutes(ride.to.arrival);
  const disagreement = live === undefined || live === minutes ? "" : ` Live data says ${live} min, and was set aside.`;
  const vehicle = `${quoted(ride.line, 30)} from ${quoted(ride.from.stop.name)}`;
  notes.push(`The reported delay of ${minutes} min was applied to ${vehicle}.${disagreement}`);

  const nextChange = stages.findIndex((stage, at) => at > index && !stage.ride.stayAboard);
  return stages.map((stage, at) => {
    if (at < index || (nextChange >= 0 && at >= nextChange)) return stage;
    return { ...(delayMinutes(stage.ride.to.arrival) === minutes ? stage : asPlanned(stage)), reported: minutes };
  });
}
