import * as z from "zod/v4";
import type { Clock } from "../../../model/time.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { HttpClient, HttpReply, HttpRequest } from "../../http/http.ts";

export const NAME = "swiss-mobility";
export const ZONE = "Europe/Zurich";

/** One business process at SBB, such as a search or a purchase. */
export interface Conversation extends RequestContext {
  http: HttpClient;
  clock: Clock;
  id: string;
}

type SwissRequest<T> = Omit<HttpRequest<T>, "signal" | "query"> & { query?: Record<string, string | string[]> };

const LANGUAGES = ["de", "fr", "it", "en"];

/** The one that SBB answers in. */
export const spokenLanguage = (tag: string | undefined): string =>
  LANGUAGES.find((known) => known === tag?.slice(0, 2).toLowerCase()) ?? "en";

export function send<T>(
  { http, id, signal, language }: Conversation,
  { query = {}, ...call }: SwissRequest<T>,
): Promise<T> {
  // Written here, as a list repeats its name.
  const search = Object.entries(query)
    .flatMap(([name, values]) => [values].flat().map((value) => `${name}=${encodeURIComponent(value)}`))
    .join("&");
  return http.send({
    ...call,
    path: search ? `${call.path}?${search}` : call.path,
    headers: {
      accept: "application/json",
      "accept-language": spokenLanguage(language),
      "x-conversation-id": id,
      ...(call.body && { "content-type": "application/json" }),
      ...call.headers,
    },
    signal,
  });
}

export const UNCACHED = { cacheMs: 0 };

/** An int64, which is a number in some replies and text in others. Its digits can go into a path or JSON as they are. */
export const Id = z.union([z.string().regex(/^\d{1,19}$/), z.int().nonnegative()]).transform((id) => `${BigInt(id)}`);

export const Rappen = z.int().nonnegative();
export const Currency = z.string().regex(/^[A-Z]{3}$/);

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|[-\d][\d.eE+-]*/g;

/** Whole numbers that a double might round are read as text, and a null counts as left out. */
export function jsonOf(reply: HttpReply): unknown {
  const exact = reply.text().replace(STRING_OR_NUMBER, (word) => (/^\d{16,}$/.test(word) ? `"${word}"` : word));
  return JSON.parse(exact, (_key, value) => value ?? undefined);
}

/** No result is a 204 without a body. */
export const listOf = (reply: HttpReply): unknown[] =>
  reply.status === 204 ? [] : z.array(z.unknown()).parse(jsonOf(reply));

/** The statuses with which SBB turns a request down. */
export const REJECTIONS = [400, 404];

const Problem = z.object({ type: z.string(), title: z.string() });

/** Throws for an error page that is not SBB's own, as that says nothing of what was done. */
export function isRejection(reply: HttpReply): boolean {
  if (!REJECTIONS.includes(reply.status)) return false;
  Problem.parse(jsonOf(reply));
  return true;
}
