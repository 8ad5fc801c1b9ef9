import { ProtocolErrorCode, type Server, type ServerContext } from "@modelcontextprotocol/server";
import { inTrace, newTrace, readTrace, type Trace, traceInHeaders } from "../../lib/trace.ts";
import { PerronError } from "../../model/errors.ts";
import type { Meter } from "../../ports/meter.ts";
import { fixedResourcesOf, type Profile, templatesOf } from "../profiles/profile.ts";

const TRACED = ["tools/call", "resources/read", "resources/subscribe", "prompts/get", "completion/complete"];

/** Read from the message itself, since the calls of a session share one server, and those of a batch one request. */
const traceOf = ({ mcpReq: { _meta }, http }: ServerContext): Trace =>
  readTrace(_meta?.traceparent, _meta?.tracestate) ?? traceInHeaders(http?.req?.headers) ?? newTrace();

export function traceRequests(server: Server): void {
  for (const method of TRACED) {
    server.use(method, (request, context, next) => inTrace(traceOf(context), () => next(request, context)));
  }
}

/** Counts resources and prompts. The dispatcher counts tools, whichever surface they are called by. */
export function meterRequests(server: Server, profile: Profile, meter: Meter): void {
  function count(method: string, of: "resource" | "prompt", nameIn: (params: Record<string, unknown>) => string): void {
    server.use(method, async (request, context, next) => {
      const name = nameIn(request.params ?? {});
      const started = performance.now();
      let outcome = "ok";
      try {
        return await next(request, context);
      } catch (error) {
        outcome = context.mcpReq.signal.aborted ? "cancelled" : outcomeOf(error);
        if (outcome === "INVALID_INPUT") meter({ of: "validation", method, name });
        throw error;
      } finally {
        meter({ of, name, outcome, ms: performance.now() - started });
      }
    });
  }
  count("resources/read", "resource", ({ uri }) => resourceAt(typeof uri === "string" ? uri : "", profile));
  count(
    "prompts/get",
    "prompt",
    ({ name }) => profile.prompts.find((prompt) => prompt.name === name)?.name ?? "unknown",
  );
}

function resourceAt(uri: string, profile: Profile): string {
  const resource =
    fixedResourcesOf(profile).find((fixed) => fixed.uri === uri) ??
    templatesOf(profile).find(({ uriTemplate }) => uri.startsWith(uriTemplate.replace(/\{.*/, "")));
  return resource?.name ?? "unknown";
}

/** One of our own errors has its failure as the cause. */
function outcomeOf(error: unknown): string {
  const { code, cause } = Object(error);
  if (cause instanceof PerronError) return cause.code;
  return code === ProtocolErrorCode.InvalidParams ? "INVALID_INPUT" : "INTERNAL_ERROR";
}
