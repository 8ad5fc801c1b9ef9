import { AsyncLocalStorage } from "node:async_hooks";
import type { Caller } from "./fair-share.ts";
import { lazyFor } from "./lazy.ts";

/** Ties together what is done for one call, as in W3C Trace Context. */
export interface Trace {
  id: string;
  sampled: boolean;
  /** The caller's `tracestate`. */
  state?: string;
}

const PARENT = /^(?!ff)([\da-f]{2})-(?!0{32})([\da-f]{32})-(?!0{16})[\da-f]{16}-([\da-f]{2})(-.*)?$/;
const STATE_MEMBER = /^[a-z\d][a-z\d_*/@-]{0,255}=[ -+\--<>-~]{1,256}$/;
const MAX_STATE = { length: 512, members: 32 };

const randomId = () => crypto.randomUUID().replaceAll("-", "");

export const newTrace = (): Trace => ({ id: randomId(), sampled: false });

/** Undefined unless `traceparent` is valid. A `tracestate` that is not is dropped alone. */
export function readTrace(traceparent: unknown, tracestate: unknown): Trace | undefined {
  if (typeof traceparent !== "string") return undefined;
  const [, version, id, flags = "", more] = PARENT.exec(traceparent.trim()) ?? [];
  // Only later versions may have further fields.
  if (!id || (version === "00" && more)) return undefined;
  return { id, sampled: Number.parseInt(flags, 16) % 2 === 1, state: readState(tracestate) };
}

export const traceInHeaders = (headers: Headers | undefined): Trace | undefined =>
  readTrace(headers?.get("traceparent"), headers?.get("tracestate"));

function readState(text: unknown): string | undefined {
  if (typeof text !== "string" || text.length > MAX_STATE.length) return undefined;
  const members = text.split(",").flatMap((member) => member.trim() || []);
  const isValid = members.length <= MAX_STATE.members && members.every((member) => STATE_MEMBER.test(member));
  return (isValid && members.join(",")) || undefined;
}

/** For one outgoing request. */
export const traceHeaders = ({ id, sampled, state }: Trace): Record<string, string> => ({
  traceparent: `00-${id}-${randomId().slice(16)}-${sampled ? "01" : "00"}`,
  ...(state && { tracestate: state }),
});

interface Call {
  trace?: Trace;
  caller?: Caller;
}

const calls = new AsyncLocalStorage<Call | undefined>();

export const currentTrace = (): Trace | undefined => calls.getStore()?.trace;

/** Whom shared queues and budgets charge. It travels like the trace, since they lie many layers below the request. */
export const currentCaller = (): Caller => calls.getStore()?.caller;

/** Keeps values until the nearest `inTrace` ends, so that a call's steps read each once. Outside one, nothing is kept. */
export function keptForCall<T extends object>() {
  const valuesOf = lazyFor((_: Trace) => new Map<string, T>());
  function values(): Map<string, T> | undefined {
    const trace = currentTrace();
    return trace && valuesOf(trace);
  }
  return {
    get(key: string, read: () => T): T {
      const kept = values();
      const value = kept?.get(key) ?? read();
      kept?.set(key, value);
      return value;
    },
    forget: (key: string): void => void values()?.delete(key),
  };
}

/** For the rest of the request, once it is known whose it is. */
export function nameCaller(caller: string): void {
  const call = calls.getStore();
  if (call) call.caller = caller;
}

/** For what is done for a caller outside any request. */
export const onBehalfOf = <T>(caller: Caller, work: () => T): T => calls.run({ caller }, work);

/** A timer or a socket that `work` opens keeps its context for good, so the trace is taken out when `work` ends. */
export async function inTrace<T>(trace: Trace, work: () => T | Promise<T>): Promise<T> {
  // A copy, since what is kept for the call hangs on it.
  const call: Call = { trace: { ...trace }, caller: currentCaller() };
  try {
    return await calls.run(call, work);
  } finally {
    call.trace = undefined;
  }
}

/** For what one call begins on behalf of all. */
export const outsideTrace = <T>(work: () => T): T => calls.run(undefined, work);

/** A library's message may repeat what it was given: an argument, an answer or a saved place, and so where someone lives. */
export function stackWithoutMessage(error: unknown): string {
  if (!(error instanceof Error)) return `A ${typeof error} was thrown`;
  const frames = (error.stack ?? "").replace(error.message, "").match(/^ +at .*$/gm) ?? [];
  const code = "code" in error && /^[A-Z\d_]+$/.test(String(error.code)) ? ` (${error.code})` : "";
  return [error.name + code, ...frames].join("\n");
}
