#!/usr/bin/env node
import * as nodeModule from "node:module";
import { reportFailure } from "./failure.ts";

// Node 22 and later. It helps only modules that are imported afterwards.
(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") void reportFailure(error);
  process.exit();
});

try {
  // Clients start the bare command and wait for it, so that path does without the argument parser.
  if (process.argv.length === 2) await (await import("./stdio.ts")).serveOverStdio({});
  else await (await import("./program.ts")).createProgram().parseAsync();
} catch (error) {
  await reportFailure(error);
}
