import { MODES, modesPassing } from "../../core/mode.ts";
import { PASSES } from "../../core/pass.ts";
import { extraChangeMinutes, type JourneyFilters } from "../../core/source.ts";
import type { ChangeNeeds, Conditions } from "../../router/request.ts";
import { modeTrait, NO_BIKE, NO_WHEELCHAIR, refusalTrait } from "../../router/timetable.ts";

const DEFAULT_MAX_TRANSFERS = 5;

export function conditionsOf(filters: JourneyFilters): Conditions {
  const { maxTransfers = DEFAULT_MAX_TRANSFERS, passes = [] } = filters;
  return {
    maxTransfers,
    ...changeNeedsOf(filters),
    avoid: traitsToAvoid(filters),
    passes: passes.reduce((held, pass) => held | refusalTrait(PASSES.indexOf(pass)), 0),
  };
}

export function changeNeedsOf({ minTransferMinutes = 0, wheelchair = false, bike }: JourneyFilters): ChangeNeeds {
  return {
    minChangeSeconds: minTransferMinutes * 60,
    extraChangeSeconds: extraChangeMinutes({ wheelchair, bike }) * 60,
    stepFree: wheelchair,
  };
}

/** The filters as the traits that a search or a board leaves out. */
export function traitsToAvoid({ modes, wheelchair, bike }: JourneyFilters): number {
  const passing = modesPassing(modes);
  const otherModes = MODES.filter((mode) => !passing.includes(mode)).map(modeTrait);
  return [...otherModes, wheelchair ? NO_WHEELCHAIR : 0, bike ? NO_BIKE : 0].reduce((all, trait) => all | trait);
}
