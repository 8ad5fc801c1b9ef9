import type { Context } from "hono";
import { currentTrace, newTrace } from "../../lib/trace.ts";
import type { ToolDispatcher } from "../../mcp/server/dispatcher.ts";
import type { ToolReply } from "../../mcp/server/presentation.ts";
import type { Failure, Tool } from "../../mcp/server/tool.ts";
import type { ErrorCode } from "../../model/errors.ts";
import { WordedError } from "../../model/worded-error.ts";
import type { AccessControl } from "../access/access-control.ts";
import { useOfMethod, useOfTool } from "../access/allowances.ts";
import { readJsonBody } from "../access/json-body.ts";
import { Refusal } from "../access/refusal.ts";
import { personOf } from "../access/sign-in.ts";

const STATUSES: Record<ErrorCode, number> = {
  INVALID_INPUT: 400,
  UNAUTHORIZED: 401,
  PLACE_NOT_FOUND: 404,
  NOT_FOUND: 404,
  OFFER_NOT_FOUND: 404,
  BOOKING_NOT_FOUND: 404,
  NOT_REFUNDABLE: 409,
  OFFER_EXPIRED: 410,
  SESSION_EXPIRED: 410,
  QUOTE_EXPIRED: 410,
  AMBIGUOUS_PLACE: 422,
  NOT_COVERED: 422,
  RATE_LIMIT_EXCEEDED: 429,
  INTERNAL_ERROR: 500,
  SERVICE_UNAVAILABLE: 503,
};

/** `POST /mcp/tools/<name>`. Nobody can be asked on this route, and only a signed-in caller has a context. */
export async function callTool(
  context: Context,
  name: string,
  dispatcher: ToolDispatcher,
  accessControl: AccessControl,
): Promise<Response> {
  const tool = dispatcher.find(name);
  try {
    const grant = await accessControl.enter(context);
    const use = tool ? useOfTool(tool) : useOfMethod("tools/call");
    grant.permit(use);
    const refusal = await grant.count(use);
    if (refusal && !tool) throw refusal;
    const body = await readJsonBody(context.req.raw, { ifEmpty: {} });
    if (body.fault) {
      return refused(new WordedError("INVALID_INPUT", body.message), tool, body.fault === "size" ? 413 : 400);
    }

    const call = {
      signal: context.req.raw.signal,
      ...personOf(grant.authInfo),
      admit: () => (refusal ? Promise.reject(refusal) : Promise.resolve()),
    };
    const outcome = await dispatcher.call(name, body.value, call);
    if (outcome.ok) return Response.json(outcome.structured);
    const { error, reply } = outcome;
    return Response.json(bodyOf(error, reply), { status: STATUSES[error.code], headers: refusal?.headers });
  } catch (error) {
    if (error instanceof Refusal) return refused(error, tool);
    throw error;
  }
}

/** For a request that came to no tool. */
export function refused(error: WordedError, tool?: Tool, status = STATUSES[error.code]): Response {
  const { code, message, retryable } = error;
  const failure = { code, message, retryable, traceId: (currentTrace() ?? newTrace()).id };
  const init = error instanceof Refusal ? { status: error.status, headers: error.headers } : { status };
  return Response.json(bodyOf(failure, tool?.failed?.(failure, undefined)), init);
}

const bodyOf = ({ code, message, retryable, traceId }: Failure, own: ToolReply | undefined): object =>
  own?.structured ?? { error: { code, message, retryable, trace_id: traceId } };
