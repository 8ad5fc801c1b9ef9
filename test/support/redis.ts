import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { describe } from "vitest";

const executable = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "redis-server"))
  .find(existsSync);

export const hasRedis = executable !== undefined;

/** Without redis-server the suite is skipped, but in CI it runs, and `startRedis` fails it. */
export function describeWithRedis(title: string, define: () => void) {
  const isSkipped = !hasRedis && !process.env.CI;
  if (isSkipped) process.stderr.write(`Skipping "${title}": there is no redis-server on PATH.\n`);
  describe.skipIf(isSkipped)(title, define);
}

/** A private server on loopback that keeps nothing on disk. `settings` are further arguments. `close` ends it for good. */
export async function startRedis(settings: string[] = []) {
  if (!executable) throw new Error("There is no redis-server on PATH, and CI must run the Redis tests.");
  const folder = mkdtempSync(join(tmpdir(), "perron-redis-"));
  const port = await freePort();
  const args = ["--port", `${port}`, "--bind", "127.0.0.1", "--dir", folder, "--save", "", ...settings];
  let running: Awaited<ReturnType<typeof run>> | undefined = await run(args);

  async function stop() {
    running?.child.kill("SIGKILL");
    await running?.ended;
    running = undefined;
  }
  return {
    url: `redis://127.0.0.1:${port}`,
    stop,
    /** On the same port, and empty. */
    async start() {
      running ??= await run(args);
    },
    /** It keeps its connections and its data, and answers nothing until `thaw`. */
    freeze: () => running?.child.kill("SIGSTOP"),
    thaw: () => running?.child.kill("SIGCONT"),
    async close() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function run(args: string[]) {
  const child = spawn(executable, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "close");
  let output = "";
  await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => {
      output += text;
      if (output.includes("Ready to accept connections")) resolve(undefined);
    });
    ended.then(() => reject(new Error(`redis-server did not start:\n${output}`)), reject);
  });
  return { child, ended };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
