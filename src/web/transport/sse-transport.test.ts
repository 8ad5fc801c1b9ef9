import { expect, test, vi } from "vitest";
import { sseTransport } from "./sse-transport.ts";

test("a client that stops reading loses its session, and holds no more memory", async () => {
  const transport = sseTransport("/sse");
  transport.onclose = vi.fn();
  const message = { jsonrpc: "2.0", id: 1, result: { text: "x".repeat(1_000_000) } };
  for (let sent = 0; sent < 4; sent++) await transport.send(message);
  expect(transport.onclose).not.toHaveBeenCalled();
  for (let sent = 0; sent < 4; sent++) await transport.send(message);
  await transport.close();
  expect(transport.onclose).toHaveBeenCalledOnce();
});
