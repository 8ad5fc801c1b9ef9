import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { afterAll, beforeAll, describe } from "vitest";

const DEBIAN = "/usr/lib/postgresql";
export const PASSWORD = "a-password-for-tests";
/** Orders in PostgreSQL need one in PERRON_DATA_KEY. */
export const DATA_KEY = "a key that is used by tests alone";

const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
const programs = [
  ...versions.map((version) => join(DEBIAN, version, "bin")),
  ...process.env.PATH.split(delimiter),
].find((folder) => existsSync(join(folder, "initdb")));

/** Whether a suite that needs PostgreSQL is to be skipped, which is then said. Never in CI, where it fails instead. */
export function lacksPostgres(title: string): boolean {
  const isSkipped = !programs && !process.env.CI;
  if (isSkipped) process.stderr.write(`Skipping "${title}": PostgreSQL is not installed.\n`);
  return isSkipped;
}

/** A suite with a server of its own, which `define` is handed and its tests may use. */
export function describeWithPostgres(title: string, define: (postgres: Postgres) => void) {
  describe.skipIf(lacksPostgres(title))(title, () => {
    const postgres = {} as Postgres;
    beforeAll(async () => void Object.assign(postgres, await startPostgres()), 60_000);
    afterAll(() => postgres.remove?.());
    define(postgres);
  });
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;

/** A private server on loopback. `remove` ends it and deletes its files. */
export async function startPostgres() {
  if (!programs) throw new Error("PostgreSQL is not installed, and CI must run the tests that need it.");
  const folder = mkdtempSync(join(tmpdir(), "perron-postgres-"));
  const as = { ...unprivileged(), cwd: folder, env: { LC_ALL: "C" } };
  if (as.uid) chownSync(folder, as.uid, as.gid);
  writeFileSync(join(folder, "password"), PASSWORD, { mode: 0o644 });
  const setUp = ["-D", "data", "-U", "perron", "-A", "scram-sha-256", "--pwfile=password", "-E", "UTF8", "--no-sync"];
  await promisify(execFile)(join(programs, "initdb"), setUp, as);

  const port = await freePort();
  const urlOf = (database) => `postgres://perron:${PASSWORD}@127.0.0.1:${port}/${database}`;
  const settings = { port, listen_addresses: "127.0.0.1", unix_socket_directories: "", fsync: "off", jit: "off" };
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  let running: { server; ended } | undefined;
  let databases = 0;

  /** Again on the same port, with the same data. */
  async function start() {
    if (running) return;
    const server = spawn(join(programs, "postgres"), ["-D", "data", ...flags], as);
    running = { server, ended: once(server, "exit") };
    let said = "";
    await new Promise((ready, fail) => {
      server.stderr.on("data", (text) => {
        said = (said + text).slice(-4000);
        if (said.includes("ready to accept connections")) ready(undefined);
      });
      server.once("exit", () => fail(new Error(`PostgreSQL did not start:\n${said}`)));
    });
  }

  /** Cuts off its clients. After a `crash` it recovers from its log when it next starts. */
  async function stop({ crash = false } = {}) {
    running?.server.kill(crash ? "SIGQUIT" : "SIGINT");
    await running?.ended;
    running = undefined;
  }

  await start();
  return {
    start,
    stop,
    /** The URL of a new, empty database. */
    async newDatabase() {
      const name = `shop_${++databases}`;
      await query(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    async remove() {
      await stop({ crash: true });
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** The rows of one statement, on a connection of its own. */
export async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** PostgreSQL refuses to run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: idOf("-u"), gid: idOf("-g") };
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
