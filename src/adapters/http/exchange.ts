import { PerronError } from "../../model/errors.ts";
import { SECOND } from "../../model/time.ts";
import type { Sentences } from "../../model/worded-error.ts";
import { bodyUpTo } from "./body.ts";
import { IN_A_MOMENT, ServiceError } from "./failure.ts";
import { announcedLength, basicAuthentication, reasonOf } from "./get.ts";
import type { HttpReply, HttpRequest, ServiceSpec } from "./http.ts";

/** Forty times the largest reply on record. */
export const MAX_REPLY_BYTES = 20 * 2 ** 20;
/** For a request that nobody is waiting on with a deadline of their own. */
const PATIENCE = 30 * SECOND;

export type Outgoing = Pick<
  HttpRequest<unknown>,
  "method" | "path" | "query" | "hints" | "headers" | "authorization" | "body" | "whenTooLarge"
>;

export function urlOf(service: ServiceSpec, { path, query = {} }: Outgoing): string {
  const base = new URL(service.url);
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  // Not every server reads "+" as a space.
  const search = String(new URLSearchParams([...base.searchParams, ...given] as [string, string][])).replaceAll(
    "+",
    "%20",
  );
  return `${base.origin}${path ? base.pathname.replace(/\/+$/, "") + path : base.pathname}${search && `?${search}`}`;
}

/** One request and its whole reply, whatever the status. A redirect is not followed, as it could take a key elsewhere. */
export async function exchange(service: ServiceSpec, request: Outgoing, signal: AbortSignal): Promise<HttpReply> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, PATIENCE);
  signal.addEventListener("abort", abort);
  try {
    signal.throwIfAborted();
    const send = service.publicOnly ? (await import("./public-fetch.ts")).publicFetch : fetch;
    const response = await send(urlOf(service, { ...request, query: { ...request.query, ...request.hints } }), {
      method: request.method,
      headers: {
        ...basicAuthentication(new URL(service.url)),
        ...service.headers,
        ...request.headers,
        ...(request.authorization && { authorization: request.authorization }),
      },
      body: request.body,
      redirect: "manual",
      signal: controller.signal,
    });
    const bytes = await bodyOf(service, request, response);
    return { status: response.status, headers: response.headers, bytes, text: () => new TextDecoder().decode(bytes) };
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof PerronError) throw error;
    if (controller.signal.aborted) throw timedOut(service);
    throw new ServiceError("unreachable", [`${service.name} could not be reached: ${reasonOf(error)}.`, IN_A_MOMENT]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
    abort();
  }
}

export const timedOut = ({ name }: ServiceSpec) =>
  new ServiceError("timeout", [`${name} did not answer in time.`, IN_A_MOMENT]);

async function bodyOf({ name }: ServiceSpec, request: Outgoing, response: Response): Promise<Buffer> {
  const bytes = announcedLength(response) > MAX_REPLY_BYTES ? undefined : await bodyUpTo(response, MAX_REPLY_BYTES);
  if (bytes) return bytes;
  const message: Sentences = [`${name} sent more than ${MAX_REPLY_BYTES / 2 ** 20} MB.`, "Try again, or ask for less."];
  throw request.whenTooLarge?.() ?? new ServiceError("unreadable", message);
}
