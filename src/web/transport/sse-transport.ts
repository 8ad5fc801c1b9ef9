import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";

/** A client that has this much waiting for it has stopped reading. */
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;

export interface SseTransport extends Transport {
  body: ReadableStream<Uint8Array>;
  /** Proxies close a stream that stays silent. */
  keepAlive(): void;
}

/** The server's half of HTTP+SSE (2024-11-05): one stream for all that it says, whose first event is where to post. */
export function sseTransport(endpoint: string): SseTransport {
  let stream: ReadableStreamDefaultController<Uint8Array> | undefined;

  function write(text: string): void {
    stream?.enqueue(Buffer.from(text));
    if ((stream?.desiredSize ?? 0) >= 0) return;
    stream?.error();
    ended();
  }

  function ended(): void {
    if (!stream) return;
    stream = undefined;
    transport.onclose?.();
  }

  const transport: SseTransport = {
    body: new ReadableStream<Uint8Array>(
      {
        start(controller) {
          stream = controller;
        },
        cancel: ended,
      },
      new ByteLengthQueuingStrategy({ highWaterMark: MAX_UNREAD_BYTES }),
    ),
    start: async () => write(`event: endpoint\ndata: ${endpoint}\n\n`),
    send: async (message: JSONRPCMessage) => write(`event: message\ndata: ${JSON.stringify(message)}\n\n`),
    keepAlive: () => write(":\n\n"),
    async close() {
      stream?.close();
      ended();
    },
  };
  return transport;
}
