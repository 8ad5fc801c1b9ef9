import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Elicitation } from "../../ports/context.ts";
import type { Answers, Dialogs, Pause } from "./dispatcher.ts";
import type { State } from "./request-state.ts";

type McpRequest = ServerContext["mcpReq"];

const MAX_TEXT_LENGTH = 200;
const ANSWER = "answer";

/** What the person has answered so far. */
export function answersIn(request: McpRequest, state: State | undefined): Answers {
  if (!state) return {};
  const response = inputResponse(request.inputResponses, state.asked);
  if (response.kind !== "elicit") return state.answers;
  const content = response.action === "accept" ? response.content : undefined;
  const answer = state.confirming ? content?.confirm === true && "yes" : content?.[state.field ?? ANSWER];
  return { ...state.answers, [state.asked]: typeof answer === "string" ? answer : null };
}

/** A 2026 client gets this as the result. For an older one the SDK sends the request itself, and calls us again. */
export async function inputRequest(
  { key, elicitation }: Pause,
  answers: Answers,
  sign: (state: State) => Promise<string>,
): Promise<InputRequiredResult> {
  const state = { answers, asked: key, confirming: elicitation.kind === "confirm", field: fieldOf(elicitation) };
  return inputRequired({ inputRequests: { [key]: await requestFor(elicitation) }, requestState: await sign(state) });
}

const fieldOf = (elicitation: Elicitation) => (elicitation.kind === "text" ? elicitation.field : undefined);

async function requestFor(elicitation: Elicitation) {
  const { dialogText } = await import("../../i18n/dialog.ts");
  const { message, label: title } = dialogText(elicitation.dialog, elicitation.language);
  if (elicitation.kind === "link") return inputRequired.elicitUrl({ message, url: elicitation.url });

  if (elicitation.kind === "confirm") {
    const properties = { confirm: { type: "boolean", title } } as const;
    return inputRequired.elicit({ message, requestedSchema: { type: "object", properties, required: ["confirm"] } });
  }
  const answer =
    elicitation.kind === "choice"
      ? ({ type: "string", title, enum: elicitation.options } as const)
      : ({ type: "string", title, maxLength: MAX_TEXT_LENGTH } as const);
  const field = fieldOf(elicitation) ?? ANSWER;
  return inputRequired.elicit({
    message,
    requestedSchema: { type: "object", properties: { [field]: answer }, required: [field] },
  });
}

/** A 2026 request carries its capabilities; a 2025 call outside a session has none. Naming no mode means forms. */
export function dialogsOf({ envelope }: McpRequest, server: Server): Dialogs {
  const carried = envelope as { [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities } | undefined;
  const { elicitation } = carried?.[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {};
  const links = elicitation?.url !== undefined;
  return { forms: elicitation !== undefined && (elicitation.form !== undefined || !links), links };
}
