import type { App } from "../app/app.ts";
import { PerronError } from "../model/errors.ts";

/** Prints `CODE: message` and makes the command end with a failure. */
export function reportFailure(error: unknown): void {
  const { code, message } =
    error instanceof PerronError
      ? error
      : { code: "INTERNAL_ERROR", message: error instanceof Error ? error.message : String(error) };
  // A message may repeat what was typed or read, which must not steer the terminal.
  process.stderr.write(`${code}: ${message.replace(/(?!\n)\p{Cc}/gu, " ")}\n`);
  process.exitCode = 1;
}

/** Node would print the error whole, with a message that may name a traveller or a secret. */
export function exitOnCrash({ log, flush }: App): void {
  process.on("uncaughtException", (error) => {
    log.error({ err: error }, "stopping on an error that nothing caught");
    void flush().finally(() => process.exit(1));
  });
}
