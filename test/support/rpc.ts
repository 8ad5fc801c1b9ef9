const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": { elicitation: {} },
};

export const rpc = (method, params?, id: number | string = 1) => ({ jsonrpc: "2.0", id, method, params });

export const toolCall = (name, args = {}, id?) => rpc("tools/call", { name, arguments: args }, id);

export const INITIALIZE = rpc("initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "test", version: "1" },
});

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** For what a client library hides: statuses and headers. Text is sent as it is. */
export const post = (url, message, headers = {}, signal?) =>
  fetch(url, {
    method: "POST",
    headers: { accept: "application/json, text/event-stream", "content-type": "application/json", ...headers },
    body: typeof message === "string" ? message : JSON.stringify(message),
    signal,
  });

/** As a 2026 client that can show forms. */
export function post2026(url, message, headers = {}, signal?) {
  const { method, params = {} } = message;
  const named = { "mcp-protocol-version": "2026-07-28", "mcp-method": method, ...headers };
  if (params.name) named["mcp-name"] = params.name;
  return post(url, { ...message, params: { ...params, _meta: ENVELOPE } }, named, signal);
}

/** The JSON-RPC messages of a response, be it JSON or a stream of events. */
export async function messagesOf(response: Response) {
  const text = await response.text();
  const events = [...text.matchAll(/^data: (.+)$/gm)].map(([, data]) => JSON.parse(data));
  return events.length > 0 ? events : [JSON.parse(text)].flat();
}
