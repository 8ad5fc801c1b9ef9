import progress from "cli-progress";
import type { ImportProgress } from "../ports/feed-admin.ts";
import { sizeOf } from "./feed-report.ts";

const STEPS = { download: "Downloading", import: "Importing" };

/** Shows a bar on stderr while `run` works, if someone is watching. */
export async function withProgressBar<T>(run: (onProgress?: ImportProgress) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return run();
  // Without `linewrap` the bar turns the terminal's wrapping off, and an interrupt would leave it so.
  const options = { stream: process.stderr, format: "{step} {bar} {done}", clearOnComplete: true, linewrap: true };
  const bar = new progress.SingleBar(options, progress.Presets.shades_classic);
  try {
    return await run(({ step, fraction, bytes }) => {
      const done = [fraction !== undefined && `${Math.floor(fraction * 100)}%`, bytes !== undefined && sizeOf(bytes)];
      const labels = { step: STEPS[step], done: done.filter(Boolean).join(" ") };
      // Not before there is progress, since lines that are printed until then would run into the bar.
      if (bar.isActive) bar.update(fraction ?? 0, labels);
      else bar.start(1, fraction ?? 0, labels);
    });
  } finally {
    bar.stop();
  }
}
