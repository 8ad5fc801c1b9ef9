import { ProtocolErrorCode, ResourceNotFoundError, type Server, type Transport } from "@modelcontextprotocol/server";
import type { ResourceFamily } from "./reader.ts";
import { schemeOf } from "./uri.ts";

/** The `data` of the errors to recode, which the SDK passes on as it is. */
const marked = new WeakSet<object>();
const recoding = new WeakSet<Transport>();

/**
 * See `ResourceFamily.olderNotFoundCode`. The SDK turns a thrown -32002 into -32602 for every revision, so the code can
 * only be put back on the wire. For 2026, the specification demands -32602.
 */
export function keepOlderNotFoundCode(server: Server, families: ResourceFamily[]): void {
  if (!families.some(({ olderNotFoundCode }) => olderNotFoundCode)) return;
  const familyOf = (uri: string) => families.find(({ schemes }) => schemes.includes(schemeOf(uri))) ?? families[0];

  for (const method of ["resources/read", "resources/subscribe"]) {
    server.use(method, async (request, context, next) => {
      const { transport } = server;
      try {
        return await next(request, context);
      } catch (error) {
        const isOlder = context.mcpReq.envelope === undefined;
        if (transport && isOlder && error instanceof ResourceNotFoundError && familyOf(error.uri)?.olderNotFoundCode) {
          marked.add(Object(error.data));
          recodeOn(transport);
        }
        throw error;
      }
    });
  }
}

function recodeOn(transport: Transport): void {
  if (recoding.has(transport)) return;
  recoding.add(transport);
  const send = transport.send.bind(transport);
  transport.send = (message, options) => {
    if (!("error" in message && marked.has(Object(message.error.data)))) return send(message, options);
    return send({ ...message, error: { ...message.error, code: ProtocolErrorCode.ResourceNotFound } }, options);
  };
}
