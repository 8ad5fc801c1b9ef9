import { createHash } from "node:crypto";
import type { Inquire, Inquiry, OfferLink } from "../../ports/context.ts";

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
  readonly inquiry: Inquiry;

  constructor(key: string, inquiry: Inquiry) {
    super("The person has yet to be asked.");
    this.key = key;
    this.inquiry = inquiry;
  }
}

/** An answer counts only for the very question that was shown: if a word or an option changes, it is asked anew. */
const keyOf = (inquiry: Inquiry): string =>
  createHash("sha256").update(JSON.stringify(inquiry)).digest("hex").slice(0, 24);

export const inquireWith =
  (answers: Answers): Inquire =>
  (inquiry) => {
    const key = keyOf(inquiry);
    if (!Object.hasOwn(answers, key)) throw new Unanswered(key, inquiry);
    const answer = answers[key]?.trim();
    if (!answer) return undefined;
    return inquiry.kind !== "choice" || inquiry.options.includes(answer) ? answer : undefined;
  };

export interface WaysToAsk {
  inquire?: Inquire;
  offerLink?: OfferLink;
}

export function waysToAsk(answers: Answers, { forms, links }: Dialogs): WaysToAsk {
  const inquire = inquireWith(answers);
  return {
    inquire: forms ? inquire : undefined,
    offerLink: links ? (link) => void inquire({ kind: "link", ...link }) : undefined,
  };
}
