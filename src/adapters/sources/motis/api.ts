import * as z from "zod/v4";
import { plainText } from "../../../lib/text.ts";
import { PerronError } from "../../../model/errors.ts";
import type { Notice } from "../../../model/notice.ts";
import type { Position } from "../../../model/place.ts";
import { DAY, type Instant, SECOND } from "../../../model/time.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { HttpClient, HttpRequest } from "../../http/http.ts";
import { rowsOf } from "../../http/lenient.ts";

/** A MOTIS server, for the length of one question. */
export interface Api {
  http: HttpClient;
  name: string;
  context: RequestContext;
}

export interface Found<T> {
  value: T;
  notes: Notice[];
}

export type Parameters = NonNullable<HttpRequest<unknown>["query"]>;

const LIVE = 30 * SECOND;

const ENDPOINTS = {
  geocode: { path: "/api/v1/geocode", budget: "lookup", cacheMs: DAY },
  reverseGeocode: { path: "/api/v1/reverse-geocode", budget: "lookup", cacheMs: DAY },
  mapStops: { path: "/api/v6/map/stops", budget: "lookup", cacheMs: DAY },
  stop: { path: "/api/v6/stop", budget: "default", cacheMs: DAY },
  stoptimes: { path: "/api/v6/stoptimes", budget: "lookup", cacheMs: LIVE },
  trip: { path: "/api/v6/trip", budget: "lookup", cacheMs: LIVE },
  plan: { path: "/api/v6/plan", budget: "plan", cacheMs: LIVE },
  oneToAll: { path: "/api/v6/one-to-all", budget: "plan", cacheMs: LIVE },
};

/** A server refuses to give more results than its configured limit, which is not published. */
export const MOST_RESULTS = 250;

const Refusal = z.object({ error: z.string() });

/** Undefined if MOTIS does not know the stop or trip that was asked for. */
export function get<T>(
  { http, name, context }: Api,
  endpoint: keyof typeof ENDPOINTS,
  parameters: Parameters,
  read: (body: unknown) => T,
  hints?: Parameters,
): Promise<T | undefined> {
  const { path, budget, cacheMs } = ENDPOINTS[endpoint];
  const translates = endpoint !== "reverseGeocode" && endpoint !== "oneToAll";
  const language = translates ? context.language?.split("-")[0]?.toLowerCase() : undefined;
  return http.send({
    method: "GET",
    path,
    query: { ...parameters, language },
    hints,
    signal: context.signal,
    budget,
    readOnly: { cacheMs },
    expect: refusalsOf(endpoint, parameters),
    whenTooLarge: endpoint === "oneToAll" ? () => tooFar(name) : undefined,
    read(reply) {
      const body: unknown = JSON.parse(reply.text());
      if (reply.status < 400) return read(body);
      // A 404 in another form is a proxy's, and says nothing about stops or trips.
      const { error } = Refusal.parse(body);
      if (reply.status === 404) return undefined;
      // An id that its feed has dropped is taken for no id at all.
      if (endpoint === "stop" && /stopId/.test(error)) return undefined;
      if (endpoint === "oneToAll" && /too (large|many)/i.test(error)) throw tooFar(name);
      if (!/outside|timetable window/i.test(error)) throw new Error("The request was refused.");
      if (endpoint === "trip") return undefined;
      throw new PerronError("NOT_COVERED", { code: "day_not_covered", source: name });
    },
  });
}

function refusalsOf(endpoint: keyof typeof ENDPOINTS, parameters: Parameters): number[] {
  if (endpoint === "oneToAll") return [400, 404, 422];
  return "stopId" in parameters || "tripId" in parameters || endpoint === "plan" ? [400, 404] : [];
}

export const tooFar = (name: string): PerronError =>
  new PerronError("NOT_COVERED", { code: "reach_too_far", source: name });

/** The rows of a reply that can be read, with a note of how many cannot. */
export function readRows<T>(list: unknown, read: (row: unknown) => T): Found<T[]> {
  const { rows, unreadable } = rowsOf(z.array(z.unknown()).parse(list), read);

  return {
    value: rows,
    notes: unreadable > 0 ? [{ code: "rows_unreadable", source: "MOTIS", count: unreadable }] : [],
  };
}

export const timeParameter = (time: Instant): string => new Date(time).toISOString().replace(".000", "");

/** To a tenth of a metre, and never with an exponent. */
export const pointParameter = ({ lat, lon }: Position): string =>
  [lat, lon].map((degrees) => Number(degrees.toFixed(6))).join(",");

export const Time = z.iso.datetime({ offset: true }).transform(Date.parse);

/** MOTIS writes an empty string where a feed says nothing. */
export const Text = z
  .string()
  .nullish()
  .transform((text) => plainText(text ?? "") || undefined);

export const Id = z.string().min(1).max(500);

export const RouteType = z.number().optional().catch(undefined);

export const Flag = z.boolean().nullish();

/** An enum's value, which may be one that a later version adds. */
export const Word = z.string().nullish();
