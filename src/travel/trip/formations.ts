import { invalidInput, PerronError } from "../../model/errors.ts";
import type { Followable } from "../../model/journey.ts";
import { callsAt } from "../../model/stations.ts";
import type { Formation, Trip } from "../../model/trip.ts";
import type { UserContext } from "../../ports/context.ts";
import { provenance, type Reply } from "../../ports/reply.ts";
import { askAbout } from "../check/state.ts";
import { resolvePlace } from "../places/resolve-place.ts";
import type { Ports } from "../ports.ts";
import { trip } from "./trip.ts";

export interface FormationsQuestion {
  tripId: string;
  /** Without any, the next stop. */
  stops: string[];
}

export interface FormationsReply extends Reply {
  trip: Followable<Trip>;
  /** One for each stop asked about, in order; undefined where none is published. */
  formations: (Formation | undefined)[];
}

/** The order of a train's coaches at each of some stops, since it changes wherever the train reverses or divides. */
export async function formations(
  { tripId, stops }: FormationsQuestion,
  ports: Ports,
  context: UserContext,
): Promise<FormationsReply> {
  const reply = await trip({ tripId }, ports, context);
  const answers = [];
  for (const words of stops) answers.push(await tripAt(words, reply.trip, ports, context));
  const asked = answers.length > 0 ? answers : [{ ...reply, value: reply.trip }];
  const found = asked.map(({ value }) => value?.formation);
  const { credits, notes } = provenance(asked);
  if (found.includes(undefined)) notes.push({ code: "coaches_not_given" });
  return { ...reply, formations: found, credits, notes };
}

async function tripAt(words: string, run: Trip, ports: Ports, context: UserContext) {
  const place = await resolvePlace(words, ports, context, run.calls[0]?.stop.position);
  const [call] = callsAt(run.calls, place);
  if (!call) {
    throw invalidInput({ code: "not_a_stop_of", line: run.line, place: place.name });
  }
  const answer = await askAbout(run, { ports, context, answers: [], notes: [] }, (source, context) =>
    source.trip(run.ref, context, { formation: { at: call.stop } }),
  );
  if (answer instanceof PerronError) throw answer;
  return answer;
}
