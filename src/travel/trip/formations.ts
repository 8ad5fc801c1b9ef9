import { invalidInput, PerronError } from "../../model/errors.ts";
import type { Followable, Ride } from "../../model/journey.ts";
import { isTrain } from "../../model/mode.ts";
import { present } from "../../model/notice.ts";
import type { Place } from "../../model/place.ts";
import { callsAt } from "../../model/stations.ts";
import type { Formation, Service, Trip } from "../../model/trip.ts";
import type { UserContext } from "../../ports/context.ts";
import { type Answer, provenance, type Reply } from "../../ports/reply.ts";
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
  const answer = await withFormationAt(call.stop, run, ports, context);
  if (answer instanceof PerronError) throw answer;
  return answer;
}

const withFormationAt = (at: Place, run: Service, ports: Ports, context: UserContext) =>
  askAbout(run, { ports, context, answers: [], notes: [] }, (source, context) =>
    source.trip(run.ref, context, { formation: { at } }),
  );

/** Each costs a service two requests, of the few dozen that it allows in a minute. */
const MOST_TRAINS = 6;

export interface BoardedFormations extends Pick<Reply, "credits" | "notes"> {
  formations: Map<Ride, Formation | undefined>;
}

/** The order of coaches of the first trains among these rides, where each is boarded. A failure is only a note. */
export async function boardedFormations(rides: Ride[], ports: Ports, context: UserContext): Promise<BoardedFormations> {
  const trains = rides.filter(({ mode, cancelled }) => isTrain(mode) && !cancelled);
  const asked = trains.slice(0, MOST_TRAINS);
  const answers = await Promise.all(
    asked.map(async (ride): Promise<Answer<Trip | undefined>> => {
      const answer = await withFormationAt(ride.from.stop, ride, ports, context);
      if (!(answer instanceof PerronError)) return answer;
      return { value: undefined, credits: [], notes: [{ code: "formation_failed", cause: answer.notice }] };
    }),
  );
  const found = answers.map(({ value }) => value?.formation);
  const { credits, notes } = provenance(answers);
  const gaps = present([
    trains.length > asked.length && { code: "coaches_of_first_trains", count: asked.length },
    (found.length === 0 || found.includes(undefined)) && { code: "coaches_not_given" },
  ]);
  return { formations: new Map(asked.map((ride, at) => [ride, found[at]])), credits, notes: [...notes, ...gaps] };
}
