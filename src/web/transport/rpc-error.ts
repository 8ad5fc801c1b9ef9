import type { Refusal } from "../access/refusal.ts";

/** JSON-RPC leaves this code to the server. */
export const SERVER_ERROR = -32000;

/** A refusal of a whole HTTP request, so without an id. */
export const rpcError = (status: number, code: number, message: string, headers?: Record<string, string>): Response =>
  Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status, headers });

export const rpcRefusal = ({ status, code, message, headers }: Refusal): Response =>
  rpcError(status, SERVER_ERROR, `${code}: ${message}`, headers);
