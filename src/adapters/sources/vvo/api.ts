import * as z from "zod/v4";
import { PerronError } from "../../../model/errors.ts";
import type { Notice } from "../../../model/notice.ts";
import { present } from "../../../model/notice.ts";
import type { Instant } from "../../../model/time.ts";
import type { Answer, Credit } from "../../../ports/reply.ts";
import type { HttpClient } from "../../http/http.ts";

export const SOURCE = "vvo";

export const CREDIT: Credit = { name: SOURCE, attribution: "Verkehrsverbund Oberelbe (VVO), www.vvo-online.de" };

/** What a question has to reach the service with. */
export interface Api {
  http: HttpClient;
  /** The list of route changes has a breaker of its own, so that its failures hold up nothing else. */
  changesHttp: HttpClient;
  signal: AbortSignal;
  /** For any later time, "on time" is only the timetable repeated. */
  liveUntil: Instant;
}

export interface Question<T> {
  path: string;
  body: object;
  cacheMs: number;
  read(reply: unknown): T;
}

const Envelope = z.object({ Status: z.object({ Code: z.string(), Message: z.string().nullish() }) });

/** The messages that blame the question. Any other is a fault of the service. */
const REFUSAL = /invalid|no it connection|too close/i;

/** Undefined if the service does not know the place or run in question. */
export function ask<T>(
  { http, signal }: Pick<Api, "http" | "signal">,
  { path, body, cacheMs, read }: Question<T>,
): Promise<T | undefined> {
  return http.send({
    method: "POST",
    path,
    headers: { "content-type": "application/json; charset=utf-8" },
    body: JSON.stringify({ ...body, format: "json" }),
    signal,
    readOnly: { cacheMs },
    read(reply) {
      const json: unknown = JSON.parse(reply.text());
      // Most errors arrive with HTTP 200.
      const { Code, Message } = Envelope.parse(json).Status;
      if (Code === "Ok") return read(json);
      if (Code === "NoData" || (Code === "ServiceError" && REFUSAL.test(Message ?? ""))) return undefined;
      throw new Error("The service reported a fault.");
    },
  });
}

/** For what an answer can do without. */
export const unlessFailed = <T>(asked: Promise<T>): Promise<T | undefined> =>
  asked.catch((error) => (error instanceof PerronError ? undefined : Promise.reject(error)));

export function answer<T>(value: T, ...notes: (Notice | false | undefined)[]): Answer<T> {
  return { value, credits: [CREDIT], notes: present(notes) };
}

export const unreadableNote = (count: number): Notice | false =>
  count > 0 && { code: "rows_unreadable", source: "VVO", count };

export const notCovered = (notice: Notice): PerronError => new PerronError("NOT_COVERED", notice);
