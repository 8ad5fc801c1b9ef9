import { randomInt } from "node:crypto";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { uptime } from "node:os";
import { join } from "node:path";
import type { Log } from "../ports/log.ts";
import type { HttpServer } from "./http-server.ts";
import type { Pages } from "./routes.ts";

const HOST = "127.0.0.1";
const LOOK_EVERY_MS = 1000;

/** Below the ports that systems lend to outgoing connections, so that it is likely to be free next time. */
const quietPort = () => randomInt(20_000, 32_768);

interface Parts {
  /** Has a file for each port that a link has named, which holds the id of the process that listens there. */
  folder: string;
  pages: Pages;
  log: Log;
}

/**
 * The pages and nothing else, on loopback, for processes that speak MCP over stdio. Links must outlive each of them, so
 * every process on a data folder serves whichever of its ports is free, and keeps trying for the others.
 */
export function lastingPages({ folder, pages, log }: Parts) {
  const servers = new Map<number, HttpServer>();
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  let queue: Promise<unknown> = Promise.resolve();

  function inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = queue.then(work);
    queue = turn.catch(() => {});
    return turn;
  }

  const fileOf = (port: number) => join(folder, String(port));

  async function note(port: number, holder: string): Promise<void> {
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await writeFile(fileOf(port), holder, { mode: 0o600 });
    } catch (error) {
      log.warn({ code: (error as NodeJS.ErrnoException).code }, "could not note the pages' port: see `perron doctor`");
    }
  }

  async function listen(wanted: number): Promise<number> {
    const [{ localhostAllowedHostnames }, { startHttpServer }, { pageRoutes }] = await Promise.all([
      import("@modelcontextprotocol/server"),
      import("./http-server.ts"),
      import("./routes.ts"),
    ]);
    const server = await startHttpServer(pageRoutes({ pages, hosts: localhostAllowedHostnames(), log }), HOST, [
      wanted,
    ]);
    servers.set(server.port, server);
    await note(server.port, String(process.pid));
    return server.port;
  }

  /** Gives the ports that are someone else's. */
  async function takeFreePorts(): Promise<number[]> {
    const names = await readdir(folder).catch(() => []);
    const others = () => names.map(Number).filter((port) => port > 0 && !servers.has(port));
    for (const port of others()) await listen(port).catch(() => {});
    return others();
  }

  /** A link holds a secret, so it must not lead to some other program that has taken the port. */
  async function isServedByPerron(port: number): Promise<boolean> {
    try {
      const [holder, { mtimeMs }] = await Promise.all([readFile(fileOf(port), "utf8"), stat(fileOf(port))]);
      const isSinceBoot = mtimeMs > Date.now() - uptime() * 1000;
      const pid = Number(holder);
      // Signal 0 only asks whether the process is there.
      return isSinceBoot && pid > 0 && pid !== process.pid && process.kill(pid, 0);
    } catch {
      return false;
    }
  }

  async function servedPort(): Promise<number> {
    const others = servers.size > 0 ? [] : await takeFreePorts();
    for (const port of servers.keys()) return port;
    for (const port of others) if (await isServedByPerron(port)) return port;
    if (others.length > 0) log.warn({ ports: others }, "another program has the port of earlier links, until it ends");
    return listen(quietPort()).catch(() => listen(0));
  }

  async function look(): Promise<void> {
    await inTurn(takeFreePorts);
    if (!isStopped) timer = setTimeout(look, LOOK_EVERY_MS).unref();
  }

  return {
    /** Serves the links that were given out before, from now until `stop`. */
    resume: () => void look(),
    /** For a new link. */
    origin: async () => `http://${HOST}:${await inTurn(servedPort)}`,
    async stop(): Promise<void> {
      isStopped = true;
      clearTimeout(timer);
      await inTurn(async () => {
        for (const port of servers.keys()) await note(port, "");
        await Promise.all([...servers.values()].map((server) => server.stop()));
      });
    },
  };
}
