import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runPerron, servePerron } from "./support/perron.ts";
import * as messages from "./support/rpc.ts";

let perron: Awaited<ReturnType<typeof servePerron>>;
beforeAll(async () => {
  perron = await servePerron({ args: ["--demo"], env: { PERRON_ALLOWED_HOSTS: "rail.example", PERRON_AUTH: "none" } });
});
afterAll(() => perron?.stop());

const rpc = (method, params?) => JSON.stringify(messages.rpc(method, params));
const LIST = rpc("tools/list");
const INITIALIZE = JSON.stringify(messages.INITIALIZE);

/** Not `fetch`, which will not set Host. */
async function open(method, path, { url = perron.url, headers = {}, body = undefined } = {}) {
  const usual = { accept: "application/json, text/event-stream", "content-type": "application/json" };
  const sent = request(new URL(path, url), { method, agent: false, headers: { ...usual, ...headers } });
  const [response] = await once(sent.end(body), "response");
  return response;
}

async function send(method, path, options?) {
  const response = await open(method, path, options);
  return { status: response.statusCode, session: response.headers["mcp-session-id"], body: await text(response) };
}

test("listens on loopback, and prints nothing but its URL", async () => {
  expect(perron.output.stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp\n$/);
  expect(await send("GET", "/healthz")).toMatchObject({ status: 200, body: '{"status":"ok"}' });
});

test.each(["/mcp", "/"])("answers a 2025 call without a session at %s", async (path) => {
  const body = rpc("tools/call", { name: "find_places", arguments: { query: "interlaken" } });
  const answer = await send("POST", path, { body });
  expect(answer).toEqual({ status: 200, session: undefined, body: expect.stringContaining("Interlaken Ost") });
});

test("keeps a session until it is deleted", async () => {
  const headers = { "mcp-session-id": (await send("POST", "/mcp", { body: INITIALIZE })).session };
  expect((await send("POST", "/mcp", { headers, body: LIST })).status).toBe(200);
  expect((await send("DELETE", "/mcp", { headers })).status).toBe(200);
  expect((await send("POST", "/mcp", { headers, body: LIST })).status).toBe(404);
});

test.each([
  [{ host: "other.example" }, 403],
  [{ host: "localhost.other.example" }, 403],
  [{ origin: "https://other.example" }, 403],
  [{ origin: "null" }, 403],
  [{ host: "localhost:8787", origin: "http://localhost:6274" }, 200],
  [{ host: "rail.example", origin: "https://rail.example" }, 200],
])("answers %j with %i on every route but the health check", async (headers, status) => {
  expect((await send("POST", "/mcp", { headers, body: LIST })).status).toBe(status);
  expect((await send("POST", "/", { headers, body: INITIALIZE })).status).toBe(status);
  // A load balancer probes by address.
  expect((await send("GET", "/healthz", { headers })).status).toBe(200);
});

test.each([{}, { "transfer-encoding": "chunked" }])("refuses a body over 1 MiB, with headers %j", async (framing) => {
  const headers = { connection: "keep-alive", ...framing };
  expect((await send("POST", "/mcp", { headers, body: LIST.padEnd(2 ** 20) })).status).toBe(200);
  expect((await send("POST", "/mcp", { headers, body: LIST.padEnd(2 ** 20 + 1) })).status).toBe(413);
});

test.each(["", "{", "null", '{"hello":1}'])("refuses the body %j with a JSON-RPC error", async (body) => {
  const answer = await send("POST", "/mcp", { body });
  expect(answer.status).toBe(400);
  expect(JSON.parse(answer.body)).toMatchObject({ jsonrpc: "2.0", error: { message: expect.any(String) } });
});

test.each(["serve", "demo"])("%s says that the port asked for is busy", async (command) => {
  const { port } = new URL(perron.url);
  const { code, stdout, stderr } = await runPerron([command, "--port", port]);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(new RegExp(`^INVALID_INPUT: Port ${port} is already in use.*--port 0\\.\n$`));
});

test("will not listen beyond loopback unless told that no sign-in is wanted", async () => {
  const { code, stderr } = await runPerron(["serve", "--port", "0", "--host", "0.0.0.0"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/^INVALID_INPUT: .*PERRON_AUTH=none/);
});

// Windows has no signals that a process can catch from its parent.
test.skipIf(process.platform === "win32").each(["SIGINT", "SIGTERM"])(
  "stops cleanly on %s while a client listens",
  async (signal) => {
    const { url, stop } = await servePerron();
    const { session } = await send("POST", "/mcp", { url, body: INITIALIZE });
    const stream = await open("GET", "/mcp", { url, headers: { "mcp-session-id": session } });
    expect(stream.statusCode).toBe(200);
    const [{ code, stderr }] = await Promise.all([stop(signal), text(stream)]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  },
);
