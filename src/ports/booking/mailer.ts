export interface Email {
  /** The same for a repeat. */
  id: string;
  to: string;
  subject: string;
  text: string;
  html: string;
  attachments: { name: string; mediaType: string; bytes: Uint8Array }[];
}

export interface Mailer {
  /** Returns once the mail has been handed over. What it throws names no address. */
  send(letter: Email): Promise<void>;
  /** Deletes its copies of the emails whose id starts so. Absent if it keeps none. */
  discard?(idPrefix: string): Promise<void>;
}
