import type { App } from "@modelcontextprotocol/ext-apps";
import type { Child } from "./dom.ts";
import { replyIn } from "./result.ts";

export type Arguments = Record<string, unknown>;

export interface Host {
  app: App;
  /** Of the call whose reply is shown, if the host has told them. */
  args?: Arguments;
  /** Aborts when the reply is no longer shown. */
  signal: AbortSignal;
  redraw(): void;
}

/** Starts on a reply, and gives the function that draws it. */
export type View<Reply> = (reply: Reply, host: Host) => () => Child;

export const canCallTools = ({ app }: Host): boolean => app.getHostCapabilities()?.serverTools !== undefined;

export const callTool = async <Reply>({ app, signal }: Host, name: string, args: Arguments): Promise<Reply> =>
  replyIn<Reply>(await app.callServerTool({ name, arguments: args }, { signal }));

/** For what depends on the clock. */
export function everyFewSeconds({ signal }: Host, work: () => void): void {
  const timer = setInterval(work, 5000);
  signal.addEventListener("abort", () => clearInterval(timer));
}
