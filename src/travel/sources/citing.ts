import type { Place } from "../../model/place.ts";
import type { Caller, Resolving } from "../../ports/context.ts";
import { type Citation, provenance, type Reply } from "../../ports/reply.ts";
import { isFromGazetteer } from "../places/identify.ts";
import type { Ports } from "../ports.ts";

/** Adds to a use case's reply what was cited on the way to its places. */
export function citing<Question, Answer extends Reply>(
  useCase: (question: Question, caller: Caller) => Promise<Answer>,
): (question: Question, caller: Caller) => Promise<Answer> {
  return async (question, caller) => {
    const cited: Citation[] = [];
    const reply = await useCase(question, { ...caller, cite: (citation) => void cited.push(citation) });
    return { ...reply, ...provenance([reply, ...cited]) };
  };
}

export function citeGazetteer(places: readonly Place[], { gazetteer }: Ports, asking: Resolving): void {
  if (places.some(isFromGazetteer)) asking.cite?.({ credits: [gazetteer.credit], notes: [] });
}
