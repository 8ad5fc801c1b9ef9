import { PerronError } from "../../model/errors.ts";

/** A request failed before any request that changes something had left, so it can be tried afresh. */
export class NotSent extends PerronError {
  constructor(cause: unknown) {
    const reason = cause instanceof PerronError ? cause.message : "What comes before it failed.";
    super("SERVICE_UNAVAILABLE", `The request was not sent. ${reason}`, { cause });
  }
}
