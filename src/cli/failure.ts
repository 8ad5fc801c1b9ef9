import type { App } from "../app/app.ts";
import { PerronError } from "../model/errors.ts";
import { WordedError } from "../model/worded-error.ts";

/** Prints `CODE: message` and makes the command end with a failure. */
export async function reportFailure(error: unknown): Promise<void> {
  process.exitCode = 1;
  const { code, message } =
    error instanceof PerronError
      ? {
          code: error.code,
          message:
            error instanceof WordedError ? error.message : (await import("../mcp/notices/say.ts")).messageOf(error),
        }
      : { code: "INTERNAL_ERROR", message: error instanceof Error ? error.message : String(error) };
  // A message may repeat what was typed or read, which must not steer the terminal.
  process.stderr.write(`${code}: ${message.replace(/(?!\n)\p{Cc}/gu, " ")}\n`);
}

/** Node would print the error whole, with a message that may name a traveller or a secret. */
export function exitOnCrash({ log, flush }: App): void {
  process.on("uncaughtException", (error) => {
    log.error({ err: error }, "stopping on an error that nothing caught");
    void flush().finally(() => process.exit(1));
  });
}
