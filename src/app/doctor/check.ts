import { messageOf } from "../../mcp/notices/say.ts";
import { PerronError } from "../../model/errors.ts";
import { SECOND } from "../../model/time.ts";
import { WordedError } from "../../model/worded-error.ts";

export interface Finding {
  /** Only `failed` makes the command fail. */
  verdict: "ok" | "warning" | "failed";
  subject: string;
  /** What was found and, unless all is well, how to mend it. Holds no secret. */
  text: string;
}

/** Looks at one part of an installation and changes nothing. What it throws is a failure of its subject. */
export interface Check {
  subject: string;
  run(signal: AbortSignal): Promise<Finding[]>;
  /** Default: 10 seconds, which is what a tool call has. */
  timeLimit?: number;
  /** The verdict past that limit. Default: `failed`. */
  ifSilent?: Finding["verdict"];
}

export const finding = (verdict: Finding["verdict"], subject: string, text: string): Finding => ({
  verdict,
  subject,
  text,
});

/** All at once, reported in the order given. */
export async function runChecks(checks: readonly Check[]): Promise<Finding[]> {
  return (await Promise.all(checks.map(runCheck))).flat();
}

async function runCheck({ subject, run, timeLimit = 10 * SECOND, ifSilent = "failed" }: Check): Promise<Finding[]> {
  const patience = new AbortController();
  const silence = `No answer within ${timeLimit / SECOND} seconds. Check its settings and the network, or try again later.`;
  const overdue = new Promise<Finding[]>((resolve) => {
    patience.signal.addEventListener("abort", () => resolve([finding(ifSilent, subject, silence)]));
  });
  const timer = setTimeout(() => patience.abort(), timeLimit);
  try {
    return await Promise.race([overdue, run(patience.signal)]);
  } catch (error) {
    if (error instanceof WordedError) return [finding("failed", subject, error.message)];
    if (error instanceof PerronError) return [finding("failed", subject, messageOf(error))];
    // Another's message may quote a key.
    const kind = error instanceof Error ? error.name : typeof error;
    return [finding("failed", subject, `The check broke off (${kind}), which is a fault in Perron. Please report it.`)];
  } finally {
    clearTimeout(timer);
  }
}
