import { PerronError } from "../../model/errors.ts";
import { SECOND } from "../../model/time.ts";
import type { Seller } from "../../ports/booking/seller.ts";
import type { RequestContext } from "../../ports/context.ts";

const USUAL_TIME = 10 * SECOND;

/** What `work` gives within this share of the call's remaining time, or else undefined. It is not stopped. */
export async function within<T>(share: number, { deadline }: RequestContext, work: Promise<T>): Promise<T | undefined> {
  const left = deadline ? deadline.at - performance.now() : USUAL_TIME;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), Math.max(0, left * share));
  });
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

export const noAnswerFrom = ({ name }: Seller) =>
  new PerronError("SERVICE_UNAVAILABLE", { code: "no_answer", source: name });
