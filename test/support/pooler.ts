import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { freePort, PASSWORD, unprivileged } from "./postgres.ts";

const env = { PATH: [process.env.PATH, "/usr/sbin"].join(delimiter) };

/** Never in CI, where the test fails instead. */
export const lacksPooler = !process.env.CI && spawnSync("pgbouncer", ["--version"], { env }).status !== 0;

/** PgBouncer in transaction mode before that database, until the test ends. Gives the URL that leads through it. */
export async function pooled(databaseUrl: string, { forgets }: { forgets: boolean }): Promise<string> {
  const url = new URL(databaseUrl);
  const folder = mkdtempSync(join(tmpdir(), "perron-pooler-"));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = `[databases]
* = host=127.0.0.1 port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_reset_query_always = ${Number(forgets)}
`;
  writeFileSync(join(folder, "pooler.ini"), settings, { mode: 0o644 });
  writeFileSync(join(folder, "users"), `"${url.username}" "${PASSWORD}"\n`, { mode: 0o644 });
  const pooler = spawn("pgbouncer", ["pooler.ini"], { ...unprivileged(), cwd: folder, env });
  const ended = once(pooler, "exit");
  onTestFinished(async () => {
    pooler.kill("SIGKILL");
    await ended;
    rmSync(folder, { recursive: true });
  });
  await new Promise((ready, fail) => {
    pooler.stderr.on("data", (text) => String(text).includes("process up") && ready(undefined));
    ended.then(() => fail(new Error("PgBouncer did not start.")), fail);
  });
  url.port = String(port);
  return url.href;
}
