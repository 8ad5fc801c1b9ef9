import progress from "cli-progress";
import type { ImportProgress } from "../ports/feed-admin.ts";
import { sizeOf } from "./feed-report.ts";

const STEPS = { download: "Downloading", import: "Importing", prepare: "Preparing" };

/** Shows a bar on stderr while `run` works, if someone is watching. Otherwise only a wait that nobody asked for is told. */
export async function withProgressBar<T>(run: (onProgress?: ImportProgress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return run(tellOfPreparing());
  // Without `linewrap` the bar turns the terminal's wrapping off, and an interrupt would leave it so.
  const options = { stream: process.stderr, format: "{step} {bar} {done}", clearOnComplete: true, linewrap: true };
  const bar = new progress.SingleBar(options, progress.Presets.shades_classic);
  try {
    return await run(({ step, feed, fraction, bytes }) => {
      const done = [fraction !== undefined && `${Math.floor(fraction * 100)}%`, bytes !== undefined && sizeOf(bytes)];
      const labels = { step: feed ? `${STEPS[step]} ${feed}` : STEPS[step], done: done.filter(Boolean).join(" ") };
      // Not before there is progress, since lines that are printed until then would run into the bar.
      if (bar.isActive) bar.update(fraction ?? 0, labels);
      else bar.start(1, fraction ?? 0, labels);
    });
  } finally {
    bar.stop();
  }
}

/** A line for each tenth. */
function tellOfPreparing(): ImportProgress {
  let told = "";
  return ({ step, feed, fraction = 0 }) => {
    const line = `${STEPS.prepare} ${feed}: ${Math.floor(fraction * 10) * 10}%\n`;
    if (step === "prepare" && line !== told) process.stderr.write(line);
    told = line;
  };
}
