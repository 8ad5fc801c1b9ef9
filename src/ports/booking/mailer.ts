export interface Email {
  /** The same for a repeat. */
  id: string;
  to: string;
  subject: string;
  text: string;
  html: string;
  attachments: { name: string; mediaType: string; bytes: Uint8Array }[];
}

/** A mail that a slow server may yet take. Sending it again now would most likely give the buyer two. */
export interface UnderWay {
  outcome: Promise<void>;
}

export interface Mailer {
  /**
   * Returns once the mail has been handed over, or well within a worker's lease that it is still under way. What it
   * throws names no address. Any copy that it keeps is encrypted with `key`.
   */
  send(letter: Email, key: string): Promise<UnderWay | undefined>;
  /** Deletes its copies of the emails whose id starts so. Absent if it keeps none. */
  discard?(idPrefix: string): Promise<void>;
}
