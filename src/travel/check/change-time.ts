import { PerronError } from "../../core/errors.ts";
import type { Ride } from "../../core/journey.ts";
import { isTrain } from "../../core/mode.ts";
import { extraChangeMinutes, type JourneyFilters, type Needs } from "../../core/source.ts";
import { MINUTE } from "../../core/time.ts";
import type { Service } from "../../core/trip.ts";
import { durationOf, type Stage } from "./course.ts";
import { askAbout, type Inquiry } from "./inquiry.ts";

const TRAIN_CHANGE_MINUTES = 5;
const LOCAL_CHANGE_MINUTES = 2;

/** As the crow flies, so slower than people walk. */
const METRES_PER_MINUTE = 58;

export const walkMinutes = (metres: number): number => Math.ceil(metres / METRES_PER_MINUTE);

/** The rule of thumb for a change within one station. */
export const usualChangeMinutes = (before: Service, after: Service): number =>
  isTrain(before.mode) || isTrain(after.mode) ? TRAIN_CHANGE_MINUTES : LOCAL_CHANGE_MINUTES;

export interface ChangeTime {
  minutes: number;
  origin: "source" | "estimate" | "forbidden";
}

/** What the way from one ride to the next takes this traveller. */
export async function changeTime(
  before: Stage,
  after: Stage,
  filters: JourneyFilters,
  inquiry: Inquiry,
): Promise<ChangeTime> {
  const seconds = await sourceSeconds(before.ride, after.ride, filters, inquiry);
  const origin = seconds === undefined ? "estimate" : seconds === Infinity ? "forbidden" : "source";
  const isStated = seconds !== undefined && origin === "source";
  const minutes = isStated ? Math.ceil(seconds / 60) : estimate(before, after) + extraChangeMinutes(filters);
  return { minutes: Math.max(minutes, filters.minTransferMinutes ?? 0), origin };
}

export async function sourceSeconds(
  before: Ride,
  after: Ride,
  needs: Needs,
  inquiry: Inquiry,
): Promise<number | undefined> {
  if (before.ref.source !== after.ref.source) return undefined;
  const answer = await askAbout(before, inquiry, async (source, asking) => ({
    value: await source.changeSeconds?.(before, after, asking, needs),
    credits: [],
  }));
  return answer instanceof PerronError ? undefined : answer.value;
}

function estimate({ ride: before }: Stage, { ride: after, walks }: Stage): number {
  const walk = Math.ceil(durationOf(walks) / MINUTE);
  const usual = usualChangeMinutes(before, after);
  const planned = Math.floor((after.from.departure.planned - before.to.arrival.planned) / MINUTE);
  // Whoever planned a quicker change knew the station better than a rule of thumb does.
  const inStation = planned >= 0 ? Math.min(usual, planned) : usual;
  return Math.max(inStation, walk);
}
