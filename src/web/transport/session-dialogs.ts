import { randomUUID } from "node:crypto";
import {
  isJSONRPCNotification,
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCResponse,
  type RequestId,
  type Transport,
} from "@modelcontextprotocol/server";
import type { Hook } from "../../mcp/server/hooked-transport.ts";
import { MINUTE } from "../../model/time.ts";
import { type Store, unlessAway } from "../../ports/cache.ts";

const LOOK_EVERY_MS = 250;
/** An answer is a choice or a line of text. */
export const MAX_ANSWER_LENGTH = 4096;

/**
 * Brings the answer to a dialog back to the instance that asked. The SDK numbers its questions from 0 on each instance,
 * so a yes to one could pass for a yes to another: on the wire, each has a random id instead.
 */
export function relayDialogs(transport: Transport, session: string, shared: Store) {
  const open = new Map<RequestId, { ownId: RequestId; timer: NodeJS.Timeout }>();
  const keyOf = (id: RequestId) => `answer:1:${session}:${id}`;

  function settle(id: RequestId): void {
    clearInterval(open.get(id)?.timer);
    open.delete(id);
  }

  function deliver(id: RequestId, answer: JSONRPCResponse): boolean {
    const dialog = open.get(id);
    if (!dialog) return false;
    settle(id);
    transport.onmessage?.({ ...answer, id: dialog.ownId });
    return true;
  }

  async function look(id: string): Promise<void> {
    const answer = await shared.get<JSONRPCResponse>(keyOf(id)).catch(unlessAway);
    if (answer) deliver(id, answer);
  }

  function onWire(message: JSONRPCMessage): JSONRPCMessage {
    if (!("method" in message)) return message;
    if (isJSONRPCRequest(message)) {
      const id = randomUUID();
      open.set(id, { ownId: message.id, timer: setInterval(look, LOOK_EVERY_MS, id).unref() });
      return { ...message, id };
    }
    if (!isJSONRPCNotification(message) || message.method !== "notifications/cancelled") return message;
    const [requestId] = [...open].find(([, { ownId }]) => ownId === message.params?.requestId) ?? [];
    if (requestId === undefined) return message;
    settle(requestId);
    return { ...message, params: { ...message.params, requestId } };
  }

  const randomIds: Hook = { send: (message, next) => next(onWire(message)) };

  return {
    randomIds,
    /** Rejects if the question was asked elsewhere and the shared store is away. */
    async answer(answer: JSONRPCResponse): Promise<void> {
      if (answer.id !== undefined && !deliver(answer.id, answer)) await shared.set(keyOf(answer.id), answer, MINUTE);
    },
    close(): void {
      for (const id of open.keys()) settle(id);
    },
  };
}
