import { ProtocolErrorCode, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import type { Hook } from "../server/hooked-transport.ts";
import type { ResourceFamily } from "./reader.ts";
import { schemeOf } from "./uri.ts";

/** The `data` of the errors to recode, which the SDK passes on as it is. */
const marked = new WeakSet<object>();

/**
 * See `ResourceFamily.olderNotFoundCode`. The SDK turns a thrown -32002 into -32602 for every revision, so the code can
 * only be put back on the wire. For 2026, the specification demands -32602.
 */
export function markOlderNotFound(server: Server, families: ResourceFamily[]): void {
  if (!families.some((family) => family.olderNotFoundCode)) return;
  const familyOf = (uri: string) => families.find(({ schemes }) => schemes.includes(schemeOf(uri))) ?? families[0];

  for (const method of ["resources/read", "resources/subscribe"]) {
    server.use(method, async (request, context, next) => {
      try {
        return await next(request, context);
      } catch (error) {
        const isOlder = context.mcpReq.envelope === undefined;
        if (isOlder && error instanceof ResourceNotFoundError && familyOf(error.uri)?.olderNotFoundCode) {
          marked.add(Object(error.data));
        }
        throw error;
      }
    });
  }
}

/** Recodes the errors that `markOlderNotFound` has picked. */
export const olderNotFoundCode: Hook = {
  send(message, next) {
    if (!("error" in message && marked.has(Object(message.error.data)))) return next(message);
    return next({ ...message, error: { ...message.error, code: ProtocolErrorCode.ResourceNotFound } });
  },
};
