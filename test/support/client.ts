import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioV1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as HttpV1 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { type Launch, launch, servePerron } from "./perron.ts";

export interface Connecting extends Launch {
  over?: "stdio" | "http";
  sdk?: "v1" | "v2";
  /** The v1 SDK speaks only 2025. */
  revision?: 2025 | 2026;
  /** Plays the person: gets an elicitation's params and gives its result. Without it, the client cannot be asked. */
  elicit?: (params) => object;
  /** The elicitation modes that the client declares, as `{ url: {} }`. Naming none means forms. */
  modes?: object;
  /** Of a server that is already running, to connect to over HTTP instead of starting one. */
  url?: string;
  /** An access token or API key, sent over HTTP. */
  token?: string;
  /** Lets the v2 SDK ask a throwaway second process for its revisions over stdio, as it does for its users. */
  probeApart?: boolean;
}

/** The SDK asks a subclass's own process for its revisions, which spares every test one start. */
class StdioStartingOnce extends StdioClientTransport {}

/** Starts the built server and connects a real MCP client to it. `close` ends both. */
export async function connect({
  over = "stdio",
  sdk = "v2",
  revision = 2026,
  elicit,
  modes = {},
  url,
  token,
  ...options
}: Connecting = {}) {
  const identity = { name: "perron-tests", version: "1" };
  const versionNegotiation = { mode: revision === 2026 ? { pin: "2026-07-28" } : "legacy" };
  const capabilities = elicit ? { elicitation: modes } : {};
  const client =
    sdk === "v1"
      ? new ClientV1(identity, { capabilities })
      : new Client(identity, { versionNegotiation, capabilities });
  if (elicit)
    client.setRequestHandler(sdk === "v1" ? ElicitRequestSchema : "elicitation/create", ({ params }) => elicit(params));
  const { transport, log, stop } = url
    ? { transport: httpTransport(sdk, url, token) }
    : over === "http"
      ? await overHttp(sdk, options, token)
      : overStdio(sdk, options);
  await client.connect(transport);

  /** The whole tool result. `request` takes the SDK's `signal` and `onprogress`. */
  const call = (name: string, args = {}, request = {}) =>
    sdk === "v1"
      ? client.callTool({ name, arguments: args }, undefined, request)
      : client.callTool({ name, arguments: args }, request);

  /** The structured reply; a tool error is thrown with its text. */
  async function ask(name: string, args = {}) {
    const result = await call(name, args);
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }

  async function close() {
    await client.close();
    await stop?.();
  }
  return { client, transport, call, ask, log, close };
}

function overStdio(sdk, { probeApart = false, ...options }) {
  const StdioV2 = probeApart ? StdioClientTransport : StdioStartingOnce;
  const transport = new (sdk === "v1" ? StdioV1 : StdioV2)({ ...launch(options), stderr: "pipe" });
  const chunks = [];
  transport.stderr.on("data", (chunk) => chunks.push(chunk));
  return { transport, log: () => Buffer.concat(chunks).toString() };
}

async function overHttp(sdk, options, token) {
  const { url, output, stop } = await servePerron(options);
  return { transport: httpTransport(sdk, url, token), log: () => output.stderr, stop };
}

function httpTransport(sdk, url, token) {
  const requestInit = token ? { headers: { authorization: `Bearer ${token}` } } : undefined;
  return new (sdk === "v1" ? HttpV1 : StreamableHTTPClientTransport)(new URL(url), { requestInit });
}
