import type { Context } from "hono";
import type { AccessControl } from "./access-control.ts";
import type { Use } from "./allowances.ts";

const HELD_BACK = "perron-held-back";

/** A gateway's callback is never counted: nothing that others send may hold up the news of a payment. */
function useOf({ req: { method, path } }: Context): Use | undefined {
  if (path.startsWith("/payments/")) return undefined;
  if (method === "POST" && /^\/booking\/[^/]+\/link$/.test(path)) return { kind: "links" };
  // A return from the gateway sets the order going, however many pages that address has asked for.
  return { kind: "pages", name: /^\/checkout\/[^/]+\/return$/.test(path) ? "return" : undefined };
}

/**
 * The request to hand to the pages, which alone can word a refusal in the visitor's language. One over its limit is
 * marked, and has lost its form.
 */
export async function countedPageRequest(context: Context, accessControl: AccessControl): Promise<Request> {
  const use = useOf(context);
  const refusal = use && (await accessControl.countVisit(context, use));
  if (!refusal) return context.req.raw;
  const headers = new Headers(context.req.raw.headers);
  headers.set(HELD_BACK, refusal.headers["retry-after"] ?? "");
  return new Request(context.req.url, { headers });
}

/** The seconds to wait, if the request is so marked. Whoever forges the mark only turns themselves away. */
export const heldBackFor = ({ headers }: Request): string | undefined => headers.get(HELD_BACK)?.match(/^\d+$/)?.[0];
