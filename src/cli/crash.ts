import type { App } from "../app/app.ts";

/** Node would print the error whole, with a message that may name a traveller or a secret. */
export function exitOnCrash({ log, flush }: App): void {
  process.on("uncaughtException", (error) => {
    log.error({ err: error }, "stopping on an error that nothing caught");
    void flush().finally(() => process.exit(1));
  });
}
