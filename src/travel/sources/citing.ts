import type { Place } from "../../model/place.ts";
import type { UserContext } from "../../ports/context.ts";
import { type Citation, provenance, type Reply } from "../../ports/reply.ts";
import { isFromGazetteer } from "../places/identify.ts";
import type { Ports } from "../ports.ts";

/** Adds to a use case's reply what was cited on the way to its places. */
export function citing<Question, Answer extends Reply>(
  useCase: (question: Question, context: UserContext) => Promise<Answer>,
): (question: Question, context: UserContext) => Promise<Answer> {
  return async (question, context) => {
    const cited: Citation[] = [];
    const reply = await useCase(question, { ...context, cite: (citation) => void cited.push(citation) });
    return { ...reply, ...provenance([reply, ...cited]) };
  };
}

export function citeGazetteer(places: readonly Place[], { gazetteer }: Ports, context: UserContext): void {
  if (places.some(isFromGazetteer)) context.cite?.({ credits: [gazetteer.credit], notes: [] });
}
