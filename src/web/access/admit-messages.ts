import type { Admission, Admissions } from "../../mcp/server/admission.ts";
import type { ToolDispatcher } from "../../mcp/server/dispatcher.ts";
import type { Grant } from "./access-control.ts";
import { useOfMethod, useOfTool } from "./allowances.ts";
import type { Refusal } from "./refusal.ts";
import { type RoundTripParts, roundTrips } from "./round-trips.ts";

export interface AdmitterParts extends RoundTripParts {
  dispatcher: Pick<ToolDispatcher, "find">;
}

interface Admitted {
  admissions: Admissions;
  /** Of the tool calls that will fail, the one with the longest wait. */
  refusal?: Refusal;
}

/**
 * Gives the function that judges the messages of one request. It runs before any of them does, as a stream's headers
 * leave before its answers. A tool call over its limit goes on, to fail where the model can read why; any other
 * refusal is thrown, and holds for the whole request.
 */
export function messageAdmitter(parts: AdmitterParts) {
  const trips = roundTrips(parts);

  return async (messages: unknown[], grant: Grant): Promise<Admitted> => {
    const uses = messages.map((message) => {
      const { id, method, params } = Object(message);
      const tool = method === "tools/call" ? parts.dispatcher.find(params?.name) : undefined;
      return { id, params, isTool: tool !== undefined, use: tool ? useOfTool(tool) : useOfMethod(method, params?.uri) };
    });
    for (const { use } of uses) grant.permit(use);

    const admissions = new Map<unknown, Admission>();
    const refusals: Refusal[] = [];
    for (const { id, params, isTool, use } of uses) {
      const call = { caller: grant.caller, name: params?.name, args: params?.arguments };
      const answers = isTool && params.requestState !== undefined ? await trips.redeem(call) : 0;
      const refusal = answers > 0 ? undefined : await grant.count(use);
      if (refusal && !isTool) throw refusal;
      if (refusal) refusals.push(refusal);
      // A batch may repeat an id, and must not shed a refusal by it.
      if (isTool && !admissions.get(id)?.refusal)
        admissions.set(id, { refusal, expectAnswer: () => trips.expect(call, answers) });
    }
    return { admissions, refusal: refusals.sort((a, b) => waitOf(b) - waitOf(a))[0] };
  };
}

const waitOf = ({ headers }: Refusal): number => Number(headers["retry-after"]);
