import type { Clock } from "../model/time.ts";
import type { Cache } from "../ports/cache.ts";
import type { Gazetteer } from "../ports/gazetteer.ts";
import type { Memory } from "../ports/memory.ts";
import type { Source } from "../ports/source.ts";

/** All that the travel use cases need from outside. */
export interface Ports {
  /** In order of preference. */
  sources: readonly Source[];
  /** Live data, or traffic that the feeds lack, counts for more than that order. False where the operator chose it. */
  seeksBest: boolean;
  gazetteer: Gazetteer;
  cache: Cache;
  /** Absent where nothing is to outlive the process. */
  memory?: Memory;
  /** Then what was stored earlier, if anything, which can still be erased. */
  formerMemory?(): Promise<Pick<Memory, "forget"> | undefined>;
  /** No tool here saves a wheelchair, so a context that is only cached holds none. */
  savesNoNeeds?: boolean;
  clock: Clock;
  /** From the settings, in the operator's words. They hold for this one user, until saved over or cleared. */
  presets?: { user: string; home?: string; work?: string };
}
