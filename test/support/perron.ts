import { spawn } from "node:child_process";
import { once } from "node:events";
import { inject } from "vitest";
import { keptLocal } from "./kept-local.ts";
import { scratchFolder } from "./scratch.ts";

export interface Launch {
  args?: string[];
  env?: Record<string, string>;
  /** Default: a new empty folder. */
  dataDir?: string;
  /** A command to run it under. */
  under?: string[];
}

/** Extra certificates are of no use on loopback, and Node reads them at every start. */
const NOT_INHERITED = /^(PERRON_|NODE_EXTRA_CA_CERTS$)/;

/**
 * How to start the built command: with none of the developer's own settings, no source beyond this machine, and no
 * rate limits unless the test sets some. An empty PERRON_RATE_LIMITS gives the defaults.
 */
export function launch({ args = [], env = {}, dataDir = scratchFolder(), under = [] }: Launch = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !NOT_INHERITED.test(name));
  const [command, ...rest] = [...under, process.execPath, inject("command"), ...args];
  return {
    command,
    args: rest,
    env: {
      ...Object.fromEntries(inherited),
      PERRON_DATA_DIR: dataDir,
      PERRON_RATE_LIMITS: "off",
      ...keptLocal(args, env),
    },
  };
}

/** Starts the command. `output` grows as it prints; `ended` gives its exit code with all of it. */
export function startPerron(options: Launch = {}) {
  const { command, args, env } = launch(options);
  const child = spawn(command, args, { env });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));

  /** Waits until the output matches, and fails if the command ends first. */
  async function printed(pattern: RegExp, stream: "stdout" | "stderr" = "stdout") {
    while (!pattern.test(output[stream])) {
      const over = await Promise.race([once(child[stream], "data").then(() => false), ended]);
      if (over && !pattern.test(output[stream])) throw new Error(`Never printed ${pattern}:\n${output.stderr}`);
    }
    return output[stream].match(pattern);
  }
  return { child, output, ended, printed };
}

/** Runs a command to its end and gives `{ code, stdout, stderr }`. */
export function runPerron(args: string[], options: Omit<Launch, "args"> = {}) {
  const { child, ended } = startPerron({ ...options, args });
  child.stdin.end();
  return ended;
}

/** Starts `perron serve` on a free port. `url` is its MCP endpoint. */
export async function servePerron({ args = [], ...options }: Launch = {}) {
  const perron = startPerron({ ...options, args: ["serve", "--port", "0", ...args] });
  const [, url] = await perron.printed(/(http:\S+)\n/);
  function stop(signal: NodeJS.Signals = "SIGTERM") {
    perron.child.kill(signal);
    return perron.ended;
  }
  return { ...perron, url, stop };
}
