import { PerronError } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { RequestContext } from "../context.ts";

/** A request that changes something. */
export interface IdempotentRequest extends RequestContext {
  /** A UUID that is stored beforehand, and the same whenever this request is tried. */
  key: string;
}

/** A request failed before any request that changes something had left, so it can be tried afresh. */
export class NotSent extends WordedError {
  constructor(cause: unknown) {
    const reason = cause instanceof PerronError ? cause.message : "What comes before it failed.";
    super("SERVICE_UNAVAILABLE", `The request was not sent. ${reason}`, { cause });
  }
}
