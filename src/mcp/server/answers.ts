import { createHash } from "node:crypto";
import type { Elicit, Elicitation, OfferLink } from "../../ports/context.ts";

/** What the person has answered so far in this call, by the key of each inquiry. Null is a refusal. */
export type Answers = Record<string, string | null>;

/** What a client can put before the person. */
export interface Dialogs {
  forms: boolean;
  links: boolean;
}

/** Ends a tool's run, which starts again from the top once the person has answered. */
export class Unanswered extends Error {
  readonly key: string;
  readonly elicitation: Elicitation;

  constructor(key: string, elicitation: Elicitation) {
    super("The person has yet to be asked.");
    this.key = key;
    this.elicitation = elicitation;
  }
}

/** An answer counts only for the very question that was shown: if a word or an option changes, it is asked anew. */
const keyOf = (elicitation: Elicitation): string =>
  createHash("sha256").update(JSON.stringify(elicitation)).digest("hex").slice(0, 24);

export const elicitWith =
  (answers: Answers): Elicit =>
  (elicitation) => {
    const key = keyOf(elicitation);
    if (!Object.hasOwn(answers, key)) throw new Unanswered(key, elicitation);
    const answer = answers[key]?.trim();
    if (!answer) return undefined;
    return elicitation.kind !== "choice" || elicitation.options.includes(answer) ? answer : undefined;
  };

export interface WaysToAsk {
  elicit?: Elicit;
  offerLink?: OfferLink;
}

export function waysToAsk(answers: Answers, { forms, links }: Dialogs): WaysToAsk {
  const elicit = elicitWith(answers);
  return {
    elicit: forms ? elicit : undefined,
    offerLink: links ? (link) => void elicit({ kind: "link", ...link }) : undefined,
  };
}
