import { fork } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { type Clock, HOUR, utcTime } from "../model/time.ts";
import type { Settings } from "./settings.ts";

/** A publisher that trickles must not keep the other feeds waiting for good. */
const TIME_LIMIT = 2 * HOUR;

/** Runs `perron feeds update NAME` as a process of its own, which takes the import's time and memory with it. */
export async function updateInChild(
  { dataDir, now }: Settings,
  clock: Clock,
  name: string,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  // Our other settings hold keys that it has no use for, and may be valid only with this server's flags.
  const inherited = Object.entries(process.env).filter(([variable]) => !variable.startsWith("PERRON_"));
  const child = fork(process.argv[1] ?? "", ["feeds", "update", name], {
    env: {
      ...Object.fromEntries(inherited),
      PERRON_DATA_DIR: dataDir,
      // Which edition is in force depends on the date.
      PERRON_NOW: now === undefined ? undefined : utcTime(clock()),
    },
    // Such as --env-file or --inspect, which are meant for the server alone.
    execArgv: [],
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    timeout: TIME_LIMIT,
  });
  const end = () => child.kill();
  signal.addEventListener("abort", end);
  try {
    const [[code, endedBy], printed] = await Promise.all([once(child, "close"), child.stderr && text(child.stderr)]);
    if (code === 0) return;
    throw new Error(printed?.match(/^[A-Z_]+: .*/m)?.[0] ?? `The import ended with ${endedBy ?? `code ${code}`}.`);
  } finally {
    signal.removeEventListener("abort", end);
  }
}
