import { McpServer } from "@modelcontextprotocol/server";
import { expect, test, vi } from "vitest";
import { withHooks } from "./hooked-transport.ts";

const note = (method) => ({ jsonrpc: "2.0", method });
const fakeWire = (more = {}) => ({ start: vi.fn(), send: vi.fn(async () => {}), close: vi.fn(), ...more });

function signing(letter) {
  const sign = (message, next) => next(note(message.method + letter));
  return { send: sign, receive: sign };
}

test("messages pass the hooks in order on the way out, and in reverse on the way in", async () => {
  const wire = fakeWire();
  const hooked = withHooks(wire, [signing("a"), {}, signing("b")]);
  hooked.onmessage = vi.fn();
  await hooked.send(note("out:"), { relatedRequestId: 7 });
  wire.onmessage(note("in:"), { authInfo: { clientId: "c" } });
  expect(wire.send.mock.calls).toEqual([[note("out:ab"), { relatedRequestId: 7 }]]);
  expect(hooked.onmessage.mock.calls).toEqual([[note("in:ba"), { authInfo: { clientId: "c" } }]]);
});

test("a hook can keep a message back", async () => {
  const wire = fakeWire();
  await withHooks(wire, [{ send: async () => {} }]).send(note("out"));
  expect(wire.send).not.toHaveBeenCalled();
});

test("the sender learns that the wire failed", async () => {
  const wire = fakeWire({ send: () => Promise.reject(new Error("gone")) });
  await expect(withHooks(wire, [signing("a")]).send(note("out"))).rejects.toThrow("gone");
});

test("a server reaches every member of the wire", async () => {
  const setters = ["setProtocolVersion", "setSupportedProtocolVersions", "setScopeChallengeResolver"];
  const wire = fakeWire({ hasPerRequestStream: true, ...Object.fromEntries(setters.map((name) => [name, vi.fn()])) });
  const mcp = new McpServer({ name: "test", version: "1" });
  await mcp.connect(withHooks(wire, []));
  wire.sessionId = "given later";
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  wire.onmessage({ ...note("initialize"), id: 1, params });
  await vi.waitFor(() => expect(wire.send).toHaveBeenCalled());
  expect(mcp.server.transport).toMatchObject({ sessionId: "given later", hasPerRequestStream: true });
  await mcp.close();
  for (const name of ["start", ...setters, "close"]) expect(wire[name], name).toHaveBeenCalledOnce();
});

test("the wire's own callbacks, the hooks and the server all hear of an error and of the end", async () => {
  const heard = [];
  const hears = (what) => () => heard.push(what);
  const wire = fakeWire({ onerror: hears("wire error"), onclose: hears("wire end") });
  const mcp = new McpServer({ name: "test", version: "1" });
  Object.assign(mcp.server, { onerror: hears("server error"), onclose: hears("server end") });
  await mcp.connect(withHooks(wire, [{ closed: hears("hook end") }]));
  wire.onerror(new Error("broken"));
  wire.onclose();
  expect(heard).toEqual(["wire error", "server error", "hook end", "wire end", "server end"]);
});
