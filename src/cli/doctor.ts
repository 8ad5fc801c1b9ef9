import { Command } from "commander";
import type { Flags } from "../app/settings.ts";

export const doctorCommand = (): Command =>
  new Command("doctor")
    .description("check settings, feeds and services, and say how to mend what fails")
    .action(async (_options, command: Command) => {
      const { examine } = await import("../app/doctor/doctor.ts");
      const { withProgressBar } = await import("./feed-progress.ts");
      const findings = await withProgressBar((onProgress) =>
        examine(process.env, command.optsWithGlobals<Flags>(), onProgress),
      );
      const width = Math.max(...findings.map(({ subject }) => subject.length));
      for (const { verdict, subject, text } of findings) {
        // A finding may repeat what was typed or read, which must not steer the terminal.
        console.log(`${verdict.padEnd(7)}  ${subject.padEnd(width)}  ${text}`.replace(/\p{Cc}/gu, " "));
      }
      if (findings.some(({ verdict }) => verdict === "failed")) process.exitCode = 1;
    });
