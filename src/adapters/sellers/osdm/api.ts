import { createHash } from "node:crypto";
import * as z from "zod/v4";
import type { Clock } from "../../../model/time.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Connect, HttpReply, HttpRequest } from "../../http/http.ts";
import { type SignedIn, signedIn } from "../signed-in.ts";
import type { OsdmSettings } from "./settings.ts";

export const NAME = "The OSDM provider";

export interface Osdm extends OsdmSettings {
  /** For the provider's whole host, as ticket links may lie outside the API's path. */
  host: SignedIn;
  connect: Connect;
  clock: Clock;
}

export function reach(settings: OsdmSettings, connect: Connect, clock: Clock): Osdm {
  const { url, tokenUrl, clientId, clientSecret, scope, requestor } = settings;
  const whenRefused = "Check PERRON_OSDM_CLIENT_ID, PERRON_OSDM_CLIENT_SECRET and PERRON_OSDM_REQUESTOR.";
  const api = connect({ name: NAME, url: new URL(url).origin, headers: requestor ? { requestor } : {}, whenRefused });
  const host = signedIn(api, {
    tokens: connect({ name: `${NAME}'s token service`, url: tokenUrl, whenRefused }),
    form: { client_id: clientId, client_secret: clientSecret, ...(scope && { scope }) },
    clock,
  });
  return { ...settings, host, connect, clock };
}

/** All that is kept of an error reply: its words may name the traveller. */
export interface Problem {
  status: number;
  /** Without its prefix, such as `NO_RESULTS`. Empty if the provider gave none. */
  code: string;
}

export type Outcome<T> = { value: T; problem?: undefined } | { value?: undefined; problem: Problem };

export interface OsdmRequest<T> extends Pick<HttpRequest<T>, "method" | "path" | "readOnly"> {
  body?: unknown;
  idempotencyKey?: string;
  /** Without it, the reply's body is not looked at. */
  read?(body: unknown): T;
  /** The problems that mean something to the caller. Any other is thrown. */
  takes?(problem: Problem): boolean;
}

export async function call<T>(
  osdm: Osdm,
  request: OsdmRequest<T>,
  { signal, language }: RequestContext,
): Promise<Outcome<T>> {
  const { method, path, readOnly, body, idempotencyKey, read, takes } = request;
  return osdm.host.send<Outcome<T>>({
    method,
    path: new URL(osdm.url).pathname.replace(/\/$/, "") + path,
    headers: {
      accept: "application/json, application/problem+json",
      ...(language && { "accept-language": language }),
      ...(body !== undefined && { "content-type": "application/json" }),
      ...(idempotencyKey && { "idempotency-key": idempotencyKey }),
    },
    body: JSON.stringify(body),
    signal,
    readOnly,
    expect: [400, 403, 404, 405, 409, 410, 422, 501],
    read(reply) {
      if (reply.status < 300) return { value: read?.(JSON.parse(reply.text())) as T };
      const problem = problemOf(reply);
      if (!takes?.(problem)) throw new Error("An unexpected problem.");
      return { problem };
    },
  });
}

const ProblemBody = z.object({ code: z.string().nullish(), type: z.string().nullish(), title: z.string().nullish() });

/** Throws on a gateway's own error page, whose 404 says nothing about a booking. */
function problemOf(reply: HttpReply): Problem {
  const { code, type, title } = ProblemBody.parse(JSON.parse(reply.text()));
  if (!code && !type && !title) throw new Error("Not a problem in the standard's form.");
  // 3.0.5 has no `code`, but `type` ends in the same words.
  const words = (code ?? type ?? "").split(/[:/#]/).at(-1) ?? "";
  return { status: reply.status, code: words.toUpperCase().replaceAll("-", "_") };
}

export const isGone = ({ status }: Problem): boolean => status === 404 || status === 410;

export const bookingPath = (bookingId: string, ...rest: string[]): string =>
  ["/bookings", ...[bookingId, ...rest].map(encodeURIComponent)].join("/");

/** One idempotent request can take several steps. Each needs a UUID of its own that is the same on every try. */
export function keyFor(requestKey: string, step: string): string {
  const hex = createHash("sha256").update(`${requestKey} ${step}`).digest("hex");
  return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}
