import * as z from "zod/v4";
import { isTrain } from "../../../model/mode.ts";
import { runningForwards } from "../../../model/service-times.ts";
import { SECOND } from "../../../model/time.ts";
import type { Trip, TripRef } from "../../../model/trip.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { TripExtras } from "../../../ports/source.ts";
import type { HttpClient } from "../../http/http.ts";
import { rowsOf } from "../../http/lenient.ts";
import { answer, unreadableNotes } from "./answer.ts";
import { ask, type Ojp } from "./client.ts";
import { formationOf } from "./formation.ts";
import { runOf } from "./ids.ts";
import { CallXml, toCall } from "./read-call.ts";
import { toContext } from "./read-context.ts";
import { ServiceXml, toService } from "./read-service.ts";
import { tripInfo } from "./requests.ts";
import { group, many } from "./xml.ts";

/** A hanging formation service must not use up the time that the whole answer has. */
const FORMATION_PATIENCE = 2.5 * SECOND;

export async function trip(
  ojp: Ojp & { formations?: HttpClient },
  ref: TripRef,
  context: RequestContext,
  extras?: TripExtras,
): Promise<Answer<Trip | undefined>> {
  const run = runOf(ref);
  if (!run) return answer(undefined);
  const found = await ask(ojp, tripInfo(run), context, readTrip);
  const notes = unreadableNotes(found.unreadable);
  const trip = found.trip && { ...found.trip, ref };
  if (!trip || !extras?.formation || !isTrain(trip.mode) || trip.cancelled) return answer(trip, notes);

  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(FORMATION_PATIENCE)]);
  const query = { trip, day: run.day, at: extras.formation.at, now: ojp.clock() };
  const coaches = await formationOf(ojp.formations, query, { signal });
  return answer({ ...trip, formation: coaches.formation }, [...notes, ...coaches.notes]);
}

const Result = z.object({ PreviousCall: many(z.unknown()), OnwardCall: many(z.unknown()), Service: ServiceXml });
const Delivery = group({ TripInfoResponseContext: z.unknown().optional(), TripInfoResult: z.unknown().optional() });

export function readTrip(xml: unknown, language?: string): { trip?: Trip; unreadable: number } {
  const delivery = Delivery.parse(xml);
  if (!delivery.TripInfoResult) return { unreadable: 0 };
  const { PreviousCall, OnwardCall, Service } = Result.parse(delivery.TripInfoResult);
  const context = toContext(delivery.TripInfoResponseContext, language);
  const { rows, unreadable } = rowsOf([...PreviousCall, ...OnwardCall], (row) => {
    const xml = CallXml.parse(row);
    return { xml, call: toCall(xml, Service, context) };
  });
  if (rows.length === 0) throw new Error("A run needs calls.");

  const calls = runningForwards(rows.map(({ call }) => call));
  const trip: Trip = {
    ...toService(
      Service,
      context,
      [],
      rows.map(({ xml }) => xml),
    ),
    calls,
  };
  const end = calls.findLast((call) => !call.cancelled);
  if (!end) trip.cancelled = true;
  else if (end !== calls.at(-1)) Object.assign(trip, { towards: end.stop.name, plannedTowards: trip.towards });
  return { trip, unreadable };
}
