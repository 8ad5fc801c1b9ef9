import { CO2_SOURCE, type Co2, estimateCo2, kmOf } from "../../model/co2.ts";
import { PerronError } from "../../model/errors.ts";
import { ridesOf } from "../../model/journey.ts";
import type { Place } from "../../model/place.ts";
import type { Reply } from "../../ports/reply.ts";
import { type Caller, recall } from "../handles.ts";
import type { KeptJourney } from "../plan/plan.ts";
import type { Ports } from "../ports.ts";

export interface FootprintQuestion {
  journeyId: string;
}

export interface FootprintReply extends Reply {
  from: Place;
  to: Place;
  /** Ridden, in straight lines from stop to stop. */
  km: number;
  co2: Co2;
}

/** The CO2 of a planned journey. Live data changes nothing in it, so no source is asked. */
export async function footprint(
  { journeyId }: FootprintQuestion,
  ports: Ports,
  caller: Caller,
): Promise<FootprintReply> {
  const { journey, request } = await recall<KeptJourney>("journey", journeyId, ports, caller);
  const co2 = estimateCo2(journey);
  if (!co2) {
    throw new PerronError("NOT_COVERED", { code: "no_co2_estimate" });
  }
  return {
    now: ports.clock(),
    zone: request.from.zone,
    from: request.from,
    to: request.to,
    km: ridesOf(journey).reduce((sum, ride) => sum + kmOf(ride), 0),
    co2,
    credits: [{ name: "CO2 factors", attribution: CO2_SOURCE }],
    notes: [],
  };
}
