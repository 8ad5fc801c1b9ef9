import { isTrain } from "../../../model/mode.ts";
import { SECOND } from "../../../model/time.ts";
import type { Trip, TripRef } from "../../../model/trip.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Answer } from "../../../ports/reply.ts";
import type { TripExtras } from "../../../ports/source.ts";
import type { HttpClient } from "../../http/http.ts";
import { answer, unreadableNotes } from "./answer.ts";
import { ask, type Ojp } from "./client.ts";
import { formationOf } from "./formation.ts";
import { runOf } from "./ids.ts";
import { readTrip } from "./read-trip.ts";
import { tripInfo } from "./requests.ts";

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
