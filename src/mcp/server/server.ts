import { McpServer, PerRequestHTTPServerTransport, type Transport } from "@modelcontextprotocol/server";
import type { Log } from "../../ports/log.ts";
import type { Meter } from "../../ports/meter.ts";
import type { Profile } from "../profiles/profile.ts";
import { serveCompletions, servePrompts } from "../prompts/serve-prompts.ts";
import type { Resources } from "../resources/resources.ts";
import { olderNotFoundCode, type Peer, serveResources } from "../resources/serve-resources.ts";
import { serveTools } from "./call-tool.ts";
import type { ToolDispatcher } from "./dispatcher.ts";
import { withHooks } from "./hooked-transport.ts";
import { recordRequests, traceRequests } from "./observe.ts";
import type { StateKey } from "./request-state.ts";

export interface ServerParts extends Peer {
  profile: Profile;
  dispatcher: ToolDispatcher;
  /** Called for each request that needs them and never at start, so it should keep what it has loaded. */
  resources: () => Promise<Resources>;
  version: string;
  stateKey: StateKey;
  log: Log;
  meter?: Meter;
}

/** The hook goes on here because the SDK makes the transport itself for a call without a session. */
class HookedServer extends McpServer {
  override connect(transport: Transport): Promise<void> {
    // The SDK knows this one by its class. It carries only 2026, which has no older code.
    if (transport instanceof PerRequestHTTPServerTransport) return super.connect(transport);
    return super.connect(withHooks(transport, [olderNotFoundCode]));
  }
}

/** Runs for every HTTP request, so it builds nothing that the dispatcher could hold. */
export function createMcpServer(parts: ServerParts): McpServer {
  const { profile, dispatcher, resources, version, stateKey, log, meter, ...peer } = parts;
  const mcp = new HookedServer(
    { version, ...profile.server },
    { instructions: profile.instructions, capabilities: { logging: {} } },
  );
  serveTools(mcp.server, dispatcher, stateKey, peer);
  serveResources(mcp.server, profile, resources, peer);
  servePrompts(mcp.server, profile.prompts);
  serveCompletions(mcp.server, profile, resources, peer.user);
  traceRequests(mcp.server);
  recordRequests(mcp.server, profile, log, meter);
  return mcp;
}
