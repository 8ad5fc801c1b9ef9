import type { ChangeTime } from "../../model/change-time.ts";
import { PerronError } from "../../model/errors.ts";
import type { Ride } from "../../model/journey.ts";
import { askAbout, type CheckState, sourceOf } from "./state.ts";
import type { TrackedJourney, TrackedLeg } from "./tracked-journey.ts";

/** What the source of two rides says of the change between them. */
export async function statedChangeTime(before: Ride, after: Ride, state: CheckState): Promise<ChangeTime | undefined> {
  if (before.ref.source !== after.ref.source || !sourceOf(before, state)?.changeTime) return undefined;
  const answer = await askAbout(before, state, async (source, context) => ({
    value: await source.changeTime?.(before, after, context),
    credits: [],
  }));
  return answer instanceof PerronError ? undefined : answer.value;
}

/** With each change timed as its source does now: the rides may not have been planned together, and platforms change. */
export async function withChangeTimes(tracked: TrackedJourney, state: CheckState): Promise<TrackedJourney> {
  async function timed(leg: TrackedLeg, index: number): Promise<TrackedLeg> {
    const [before, { ride }] = [tracked.legs[index - 1], leg];
    const changeTime = before && !ride.stayAboard && (await statedChangeTime(before.ride, ride, state));
    return changeTime ? { ...leg, ride: { ...ride, changeTime } } : leg;
  }
  return { ...tracked, legs: await Promise.all(tracked.legs.map(timed)) };
}
