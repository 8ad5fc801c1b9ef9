import { PerronError } from "../../model/errors.ts";
import type { Notice } from "../../model/notice.ts";
import type { Service } from "../../model/trip.ts";
import type { RequestContext, UserContext } from "../../ports/context.ts";
import type { Answer } from "../../ports/reply.ts";
import type { Source } from "../../ports/source.ts";
import type { Ports } from "../ports.ts";
import { isLocal, takeTurn } from "../sources/turn.ts";

/** One check under way. Its steps add what the reply must credit and tell. */
export interface CheckState {
  ports: Ports;
  context: UserContext;
  answers: Answer<unknown>[];
  notes: Notice[];
}

export const sourceOf = ({ ref }: Service, { ports }: CheckState): Source | undefined =>
  ports.sources.find(({ name }) => name === ref.source);

/** Asks the source that told of a run. Its failure is returned, since a check goes on without the answer. */
export async function askAbout<T>(
  service: Service,
  state: CheckState,
  ask: (source: Source, context: RequestContext) => Promise<Answer<T>>,
): Promise<Answer<T> | PerronError> {
  const source = sourceOf(service, state);
  if (!source) return new PerronError("NOT_COVERED", { code: "ride_source_unused" });
  // A service that hangs must leave time to say so.
  return takeTurn(source, state.context, isLocal(source) ? "all" : "half", (context) => ask(source, context));
}
