import { createHash } from "node:crypto";
import { currentTrace, traceHeaders } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import { type Clock, SECOND } from "../../model/time.ts";
import type { Cache } from "../../ports/cache.ts";
import type { Log } from "../../ports/log.ts";
import type { Meter } from "../../ports/meter.ts";
import { exchange, timedOut, urlOf } from "./exchange.ts";
import { failureOf, IN_A_MOMENT, ServiceError } from "./failure.ts";
import type { Connect, Health, HttpClient, HttpReply, HttpRequest, ServiceSpec } from "./http.ts";
import { sharedFlights } from "./shared-flight.ts";
import { pause, throttleFor } from "./throttle.ts";

const RETRY_AFTER = 200;
/** A service that had this long before its caller gave up is hanging; sooner, the caller merely lost interest. */
const FAIR_CHANCE = 2 * SECOND;

export interface Surroundings {
  userAgent: string;
  cache: Cache;
  clock: Clock;
  log: Log;
  meter?: Meter;
  /** The hosts that are told the trace of the call. */
  traceHosts?: readonly string[];
}

/** The one way out to other services. */
export function connector(surroundings: Surroundings): Connect {
  return (service) =>
    clientFor({ ...service, headers: { "user-agent": surroundings.userAgent, ...service.headers } }, surroundings);
}

function clientFor(service: ServiceSpec, { cache, clock, log, meter, traceHosts }: Surroundings): HttpClient {
  const throttle = throttleFor(service, clock, meter);
  const isTraced = traceHosts?.includes(new URL(service.url).hostname);
  const shared = sharedFlights<unknown>();
  let health: Health = { state: "not_asked_yet" };

  function read<T>(request: HttpRequest<T>, reply: HttpReply): T {
    const isOk = reply.status >= 200 && reply.status < 300;
    if (!isOk && !request.expect?.includes(reply.status)) throw failureOf(service, reply, Date.now());
    try {
      return request.read(reply);
    } catch (error) {
      if (error instanceof PerronError) throw error;
      if (!isOk) throw failureOf(service, reply, Date.now());
      // Without its cause, which may quote the reply.
      throw new ServiceError("unreadable", [`${service.name} sent a reply that could not be read.`, IN_A_MOMENT]);
    }
  }

  /** Added last, as a trace does not make it another request. One that several calls share has the first one's. */
  function traced<T>(request: HttpRequest<T>): HttpRequest<T> {
    const trace = isTraced && currentTrace();
    return trace ? { ...request, headers: { ...request.headers, ...traceHeaders(trace) } } : request;
  }

  function attempt<T>(request: HttpRequest<T>, signal: AbortSignal): Promise<T> {
    return throttle(request.budget ?? "default", signal, async () => {
      const started = performance.now();
      const elapsed = () => Math.round(performance.now() - started);
      let outcome = "ok";
      try {
        const value = read(request, await exchange(service, traced(request), signal));
        health = { state: "fresh", updated: clock() };
        log.debug({ service: service.name, ms: elapsed() }, "request");
        return value;
      } catch (thrown) {
        const error = signal.aborted && elapsed() >= FAIR_CHANCE ? timedOut(service) : thrown;
        if (signal.aborted) outcome = "abandoned";
        if (error instanceof ServiceError) {
          outcome = error.kind;
          health = { ...health, state: "failing", problem: error.notice };
          log.warn({ service: service.name, failure: error.kind, ms: elapsed() }, "request failed");
        }
        throw error;
      } finally {
        meter?.({ of: "service", name: service.name, outcome, ms: elapsed() });
      }
    });
  }

  /** Once more after a stumble. A second retry would only use up the time that the next source needs. */
  async function withRetry<T>(request: HttpRequest<T>, signal: AbortSignal): Promise<T> {
    try {
      return await attempt(request, signal);
    } catch (error) {
      if (!isPassing(error)) throw error;
      await pause(RETRY_AFTER * (1 + Math.random()), signal);
      return attempt(request, signal).catch((again) => Promise.reject(again.kind === "held_back" ? error : again));
    }
  }

  async function send<T>(request: HttpRequest<T>): Promise<T> {
    const { readOnly, signal } = request;
    if (!readOnly) return attempt(request, signal);
    // A digest, since a request names places, and keys show wherever a shared cache is looked at.
    const identity = [request.method, urlOf(service, request), request.headers, readOnly.key ?? request.body];
    const key = `reply:2:${createHash("sha256").update(JSON.stringify(identity)).digest("base64url")}`;
    const value = shared(key, signal, async (flight) => {
      if (readOnly.cacheMs <= 0) return withRetry(request, flight);
      const cached = await cache.get<{ value: T }>(key);
      meter?.({ of: "cache", name: "replies", isHit: cached !== undefined });
      if (cached) return cached.value;
      const value = await withRetry(request, flight);
      await cache.set(key, { value }, readOnly.cacheMs);
      return value;
    });
    return value as Promise<T>;
  }

  return { send, health: () => health };
}

const isPassing = (error: unknown): boolean =>
  error instanceof ServiceError &&
  (error.kind === "unreachable" || error.kind === "broken" || error.kind === "throttled") &&
  (error.waitMs ?? 0) <= SECOND;
