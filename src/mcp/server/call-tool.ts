import {
  type AuthInfo,
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  type ServerContext,
  type Tool as ToolListing,
} from "@modelcontextprotocol/server";
import { plainText } from "../../lib/text.ts";
import type { PerronError } from "../../model/errors.ts";
import type { Peer } from "../resources/serve-resources.ts";
import type { ViewMeta } from "../views/meta.ts";
import { failureText, type Outcome, type ToolDispatcher } from "./dispatcher.ts";
import { answersIn, dialogsOf, inputRequest } from "./elicitation.ts";
import { requestStateOf, type StateKey } from "./request-state.ts";

/** Progress must rise, also when a call is run again with an answer. No run has this many steps. */
const STEPS_PER_RUN = 100;

/** What the HTTP server decided about a tool call before passing it on. */
export interface Admission {
  refusal?: PerronError;
  /** Lets the client make the call again with the person's answer, without its counting twice. */
  expectAnswer(): Promise<void>;
}

/** By the id of each request. */
export type Admissions = ReadonlyMap<unknown, Admission>;

/** `authInfo` is the one thing that the SDK carries from an HTTP request to its handlers, on every path. */
export const withAdmissions = (authInfo: AuthInfo, admissions: Admissions): AuthInfo => ({
  ...authInfo,
  extra: { ...authInfo.extra, admissions },
});

/** Undefined over stdio, which has no limits. */
const admissionOf = ({ http, mcpReq }: ServerContext): Admission | undefined =>
  (http?.authInfo?.extra?.admissions as Admissions | undefined)?.get(mcpReq.id);

/** Not `registerTool`: the SDK would validate first, strictly and in its own words. */
export function serveTools(
  server: Server,
  dispatcher: ToolDispatcher,
  stateKey: StateKey,
  { user, subject }: Peer,
): void {
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler("tools/list", () => ({ tools: dispatcher.listing }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const { mcpReq } = context;
    const admission = admissionOf(context);
    const tool = dispatcher.find(params.name);
    const state = requestStateOf({ user, subject, tool: params.name, args: params.arguments }, stateKey, context);
    const answers = answersIn(mcpReq, await state.read());
    const stepsBefore = Object.keys(answers).length * STEPS_PER_RUN;
    const total = tool?.steps && stepsBefore + tool.steps;
    const progressToken = mcpReq._meta?.progressToken;
    const notifications: Promise<void>[] = [];
    const progress = (message: string) => {
      if (progressToken === undefined) return;
      const update = { progressToken, progress: stepsBefore + notifications.length + 1, total, message };
      // A client that has gone away loses nothing by missing one.
      notifications.push(mcpReq.notify({ method: "notifications/progress", params: update }).catch(() => {}));
    };

    async function admit(): Promise<void> {
      if (admission?.refusal) throw admission.refusal;
    }

    const options = { signal: mcpReq.signal, progress, admit, user, subject };
    const outcome = await dispatcher.callAsking(
      params.name,
      params.arguments,
      options,
      answers,
      dialogsOf(mcpReq, server),
    );
    await Promise.all(notifications);
    if ("elicitation" in outcome) {
      // An older client answers within this same request.
      if (mcpReq.envelope) await admission?.expectAnswer();
      return inputRequest(outcome, answers, state.sign);
    }
    if (!outcome.ok && !tool) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, failureText(outcome.error));
    }
    return toResult(outcome, tool?.listing);
  });
}

function toResult(outcome: Outcome, listing: ToolListing | undefined): CallToolResult {
  if (outcome.ok) {
    const { text, structured, attachments = [], viewMeta } = outcome;
    return {
      content: [{ type: "text", text }, ...attachments],
      ...(listing?.outputSchema && { structuredContent: structured }),
      ...(listing?._meta?.ui !== undefined && viewMeta && { _meta: cleaned(viewMeta) }),
    };
  }
  const { code, notices = [], retryable, traceId } = outcome.error;
  return {
    isError: true,
    content: [{ type: "text", text: outcome.reply?.text ?? failureText(outcome.error) }],
    _meta: {
      "perron/error": { code, retryable, trace_id: traceId },
      ...(!outcome.reply && cleaned({ "perron/error-notices": notices })),
    },
  };
}

const MAX_VALUE_LENGTH = 300;

/** Its values are outside text, as they are in the reply. */
const cleaned = (meta: ViewMeta): Record<string, unknown> =>
  JSON.parse(
    JSON.stringify(meta, (_, value) => (typeof value === "string" ? plainText(value, MAX_VALUE_LENGTH) : value)),
  );
