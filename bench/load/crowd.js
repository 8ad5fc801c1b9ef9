import { setTimeout as sleep } from "node:timers/promises";
import { timed } from "../support/figures.js";

/** No phase sends more, however fast the machine. */
const MOST_CALLS = 500_000;

/** Each user makes one call after another, for so long. Gives the time of each good call, and counts the others. */
export async function crowd(users, seconds, { pauseMs } = {}) {
  const started = performance.now();
  const times = [];
  const failures = {};
  let calls = 0;
  await Promise.all(
    users.map(async (act) => {
      while (performance.now() - started < seconds * 1000 && calls++ < MOST_CALLS) {
        if (pauseMs) await sleep(pauseMs());
        const { result, ms } = await timed(act);
        if (result === "ok") times.push(ms);
        else failures[result] = (failures[result] ?? 0) + 1;
      }
    }),
  );
  return { times, failures, perSecond: (times.length * 1000) / (performance.now() - started) };
}

export const failuresText = (failures) =>
  Object.entries(failures)
    .map(([code, count]) => `${count} ${code}`)
    .join(", ") || "none";

export const several = (count, make) => Promise.all(Array.from({ length: count }, make));
