import type { Mode } from "../../../model/mode.ts";
import { destinationIn } from "../../../model/sign.ts";
import { specialBus } from "../../../model/special-buses.ts";
import type { Instant } from "../../../model/time.ts";
import type { Service } from "../../../model/trip.ts";
import { SOURCE } from "./api.ts";

/**
 * One vehicle's run. The service has no id for that: its `Id` names a line and a direction, so a stop and the planned
 * time there pin the run down. The rest is what the reply about a trip does not repeat.
 */
export interface Run {
  /** The legs of older replies have none. */
  tripId?: string;
  stopId: string;
  time: Instant;
  /** `time` is the arrival. */
  arrives?: boolean;
  /** Where a ride on it ends, and its planned arrival there. */
  exit?: { stopId: string; time: Instant };
  line: string;
  mode: Mode;
  number?: string;
  school?: true;
  towards?: string;
  /** The ids of its route changes. */
  changes: string[];
}

export function serviceOf(run: Run): Service {
  const { line, mode, number, school, towards } = run;
  // Dresden's `EV 3` replaces tram 3, and the railways call theirs `SEV`.
  const usually = line.startsWith("EV") ? "tram" : "rail";
  return {
    ref: { source: SOURCE, key: JSON.stringify(run) },
    lineId: run.tripId,
    line,
    mode,
    number,
    ...specialBus(mode, { names: [line, towards], stated: school && "school", usually }),
    towards: destinationIn(towards, run),
  };
}

export const runOf = ({ ref }: Pick<Service, "ref">): Run => JSON.parse(ref.key);

/** The id has a blank field, as in `voe:11003: :R:j24`, which seldom survives being copied. */
export const hasId = ({ tripId }: Run, id: string): boolean => tripId?.replaceAll(" ", "") === id.replaceAll(" ", "");
