import * as z from "zod/v4";
import { PerronError } from "../../../model/errors.ts";
import { type Clock, DAY, SECOND } from "../../../model/time.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { HttpClient } from "../../http/http.ts";
import { envelope, type Question, spokenLanguage } from "./requests.ts";
import { group, many, parseReply } from "./xml.ts";

export interface Ojp {
  http: HttpClient;
  clock: Clock;
}

const Envelope = z.object({
  OJP: z.object({ OJPResponse: z.object({ ServiceDelivery: z.record(z.string(), z.unknown()) }) }),
});
const Outcome = group({ Status: z.string().optional(), ErrorCondition: many(z.record(z.string(), z.unknown())) });

const NOTHING_FOUND =
  /_(NOTRIPFOUND|NOEVENTFOUND|NORESULTS|NOJOURNEYFOUND|JOURNEYREFUNKNOWN|LOCATIONUNSERVED|ORIGINDESTINATIONIDENTICAL)$/;

/** The delivery in a reply. A problem beside results is a warning; alone, it must not pass for "nothing found". */
export function deliveryOf(xml: string, kind: Question["kind"]): unknown {
  const delivery = Envelope.parse(parseReply(xml)).OJP.OJPResponse.ServiceDelivery[`OJP${kind}Delivery`];
  const { Status, ErrorCondition } = Outcome.parse(delivery);
  const hasResults = Object.entries(delivery as object).some(([name, value]) => name.endsWith("Result") && value);
  if (hasResults || (ErrorCondition.length === 0 && Status !== "false")) return delivery;

  const problems = ErrorCondition.flatMap(Object.values).filter((value) => typeof value === "string");
  const has = (pattern: RegExp) => problems.some((problem) => pattern.test(problem));
  if (has(/_DATEOUTOFRANGE$/)) throw new PerronError("NOT_COVERED", { code: "day_not_covered", source: "OJP" });
  if (has(/_(ORIGIN|DESTINATION|LOCATION)UNKNOWN$/))
    throw new PerronError("NOT_COVERED", { code: "place_unknown_to", source: "OJP", places: [] });
  if (has(NOTHING_FOUND)) return delivery;
  throw new Error("The service reported a failure.");
}

/** What `read` returns is cached for all who ask the same, so it may depend on nothing that the question omits. */
export function ask<T>(
  { http, clock }: Ojp,
  question: Question,
  context: RequestContext,
  read: (delivery: unknown, language?: string) => T,
) {
  const language = spokenLanguage(context.language);
  return http.send({
    method: "POST",
    path: "",
    headers: { "content-type": "application/xml" },
    body: envelope(question, clock(), language),
    signal: context.signal,
    readOnly: {
      cacheMs: question.kind === "LocationInformation" ? DAY : 30 * SECOND,
      key: `${language} ${question.kind} ${question.content}`,
    },
    read: (reply) => read(deliveryOf(reply.text(), question.kind), language),
  });
}
