import type { JSONRPCMessage, ScopeChallengeHandler, Transport } from "@modelcontextprotocol/server";

/** Stands between a server and the wire. It may change a message, or keep it back by not calling `next`. */
export interface Hook {
  send?(message: JSONRPCMessage, next: (message: JSONRPCMessage) => Promise<void>): Promise<void>;
  receive?(message: JSONRPCMessage, next: (message: JSONRPCMessage) => void): void;
  closed?(): void;
}

/** `McpServer.connect` looks for this method, though `Transport` does not declare it. */
interface Wire extends Transport {
  setScopeChallengeResolver?(resolver: ScopeChallengeHandler): void;
}

/**
 * Takes `wire` over, with the callbacks that it has so far. The hooks are listed from the server to the wire: what is
 * sent passes them in that order, and what is received in reverse.
 */
export function withHooks(wire: Wire, hooks: readonly Hook[]): Wire {
  const hooked: Wire = {
    onmessage: wire.onmessage,
    onerror: wire.onerror,
    onclose: wire.onclose,
    get sessionId() {
      return wire.sessionId;
    },
    hasPerRequestStream: wire.hasPerRequestStream,
    start: () => wire.start(),
    close: () => wire.close(),
    setProtocolVersion: (version) => wire.setProtocolVersion?.(version),
    setSupportedProtocolVersions: (versions) => wire.setSupportedProtocolVersions?.(versions),
    setScopeChallengeResolver: (resolver) => wire.setScopeChallengeResolver?.(resolver),
    send(message, options) {
      const send = hooks.reduceRight(
        (next, hook) => (passed: JSONRPCMessage) => (hook.send ? hook.send(passed, next) : next(passed)),
        (passed: JSONRPCMessage) => wire.send(passed, options),
      );
      return send(message);
    },
  };

  wire.onmessage = (message, extra) => {
    const receive = hooks.reduce(
      (next, hook) => (passed: JSONRPCMessage) => (hook.receive ? hook.receive(passed, next) : next(passed)),
      (passed: JSONRPCMessage) => hooked.onmessage?.(passed, extra),
    );
    receive(message);
  };
  wire.onerror = (error) => hooked.onerror?.(error);
  wire.onclose = () => {
    for (const hook of hooks) hook.closed?.();
    hooked.onclose?.();
  };
  return hooked;
}
