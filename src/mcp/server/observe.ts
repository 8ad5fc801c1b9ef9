import { ProtocolErrorCode, type Server, type ServerContext } from "@modelcontextprotocol/server";
import { currentTrace, inTrace, newTrace, readTrace, type Trace, traceInHeaders } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import type { Log } from "../../ports/log.ts";
import type { Meter } from "../../ports/meter.ts";
import { type Profile, templatesOf } from "../profiles/profile.ts";

const TRACED = ["tools/call", "resources/read", "resources/subscribe", "prompts/get", "completion/complete"];

/** Read from the message itself, since the calls of a session share one server, and those of a batch one request. */
const traceOf = ({ mcpReq: { _meta }, http }: ServerContext): Trace =>
  readTrace(_meta?.traceparent, _meta?.tracestate) ?? traceInHeaders(http?.req?.headers) ?? newTrace();

export function traceRequests(server: Server): void {
  for (const method of TRACED) {
    server.use(method, (request, context, next) => inTrace(traceOf(context), () => next(request, context)));
  }
}

const LOGGED_AS = { resource: "resource read", prompt: "prompt activation" };

/**
 * Logs and counts resources and prompts, by our own names for them: a URI or an argument may hold a place. The
 * dispatcher does so for tools, whichever surface they are called by.
 */
export function recordRequests(server: Server, profile: Profile, log: Log, meter?: Meter): void {
  function record(
    method: string,
    of: "resource" | "prompt",
    nameIn: (params: Record<string, unknown>) => string,
  ): void {
    server.use(method, async (request, context, next) => {
      const name = nameIn(request.params ?? {});
      const started = performance.now();
      let outcome = "ok";
      try {
        return await next(request, context);
      } catch (error) {
        outcome = context.mcpReq.signal.aborted ? "cancelled" : outcomeOf(error);
        if (outcome === "INVALID_INPUT") meter?.({ of: "validation", method, name });
        throw error;
      } finally {
        const ms = performance.now() - started;
        log.info({ [of]: name, traceId: currentTrace()?.id, outcome, ms: Math.round(ms) }, LOGGED_AS[of]);
        meter?.({ of, name, outcome, ms });
      }
    });
  }
  record("resources/read", "resource", ({ uri }) => resourceAt(typeof uri === "string" ? uri : "", profile));
  record(
    "prompts/get",
    "prompt",
    ({ name }) => profile.prompts.find((prompt) => prompt.name === name)?.name ?? "unknown",
  );
}

function resourceAt(uri: string, profile: Profile): string {
  const { resources, views = [] } = profile;
  const known = [...resources.flatMap(({ fixed, personal = [] }) => [...fixed, ...personal]), ...views];
  const resource =
    known.find((one) => one.uri === uri) ??
    templatesOf(profile).find(({ uriTemplate }) => uri.startsWith(uriTemplate.replace(/\{.*/, "")));
  return resource?.name ?? "unknown";
}

/** One of our own errors has its failure as the cause. */
function outcomeOf(error: unknown): string {
  const { code, cause } = Object(error);
  if (cause instanceof PerronError) return cause.code;
  return code === ProtocolErrorCode.InvalidParams ? "INVALID_INPUT" : "INTERNAL_ERROR";
}
