import { fork } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts a server that prints its loopback URL. It ends with this process. */
export async function startServer(script, args, env) {
  const execArgv = ["--expose-gc", "--import", new URL("report-memory.js", import.meta.url).href];
  const child = fork(script, args, { env, execArgv, stdio: ["ignore", "pipe", "ignore", "ipc"] });
  const stop = () => child.kill("SIGKILL");
  process.on("exit", stop);
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "exit")]);
  if (!String(url).startsWith("http://127.0.0.1:")) throw new Error(`${script} did not start on loopback.`);
  return {
    url,
    stop,
    async memory() {
      child.send("memory");
      return (await once(child, "message"))[0];
    },
  };
}
