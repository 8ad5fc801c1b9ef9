/** A question for the person, which their client shows them. The model neither sees nor answers it. */
export type Inquiry =
  /** `field` names the answer in the form, for a client that fills it in by name. */
  | { kind: "text"; message: string; label: string; field?: string }
  | { kind: "choice"; message: string; label: string; options: string[] }
  /** Has an answer only if they agree. */
  | { kind: "confirm"; message: string; label: string }
  | { kind: "link"; message: string; url: string };

/**
 * The person's answer, or undefined if they refused or cannot be asked.
 * If they have yet to be asked it throws, and the whole call is run again once they have answered. So ask before any
 * side effect, in the same words each time, and let through whatever is not a `PerronError`.
 */
export type Inquire = (inquiry: Inquiry) => string | undefined;

/** Has their client offer to open a page. It throws as `Inquire` does, and whether they open it makes no difference. */
export type OfferLink = (link: { message: string; url: string }) => void;
