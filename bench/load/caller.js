// Speaks MCP by hand: the SDK's client costs more than the servers that it would measure.
import { Agent, request } from "node:http";

const agent = new Agent({ keepAlive: true });
const CLIENT = { name: "perron-bench", version: "1" };

const framed = (message) => ({ jsonrpc: "2.0", ...message });

function post(url, headers, message) {
  const all = { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers };
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", agent, headers: all }, (response) => {
      let text = "";
      response.setEncoding("utf8");
      response.on("data", (chunk) => {
        text += chunk;
      });
      response.on("end", () => resolve({ status: response.statusCode, headers: response.headers, text }));
    })
      .on("error", reject)
      .end(JSON.stringify(Array.isArray(message) ? message.map(framed) : framed(message)));
  });
}

let lastId = 0;

const toolCall = (params) => ({ id: ++lastId, method: "tools/call", params });

/** Gives `ok`, or the code of the error. A list of calls is sent as one batch. */
async function callTool(url, headers, params) {
  const { status, text } = await post(url, headers, Array.isArray(params) ? params.map(toolCall) : toolCall(params));
  if (status !== 200 || !text.includes('"result":')) return `HTTP ${status}`;
  return text.includes('"isError":true') ? /"code":"(\w+)"/.exec(text)[1] : "ok";
}

/** A 2026 client, which needs no session. */
export async function statelessCaller(url, more = {}) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": CLIENT,
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", ...more };
  return (name, args) => callTool(url, { ...headers, "mcp-name": name }, { name, arguments: args, _meta });
}

/** A 2025 client. It never ends its session. */
export async function sessionCaller(url) {
  const params = { protocolVersion: "2025-11-25", clientInfo: CLIENT, capabilities: {} };
  const opened = await post(url, {}, { id: 0, method: "initialize", params });
  if (opened.status !== 200) throw new Error(`initialize was answered with ${opened.status}: ${opened.text}`);
  const headers = { "mcp-protocol-version": "2025-11-25", "mcp-session-id": opened.headers["mcp-session-id"] };
  await post(url, headers, { method: "notifications/initialized" });
  return (name, args) => callTool(url, headers, { name, arguments: args });
}

/** A 2025 client without a session, which sends its calls as one JSON-RPC batch. */
export const batchCaller = (url, headers) => (calls) =>
  callTool(
    url,
    headers,
    calls.map(([name, args]) => ({ name, arguments: args })),
  );
