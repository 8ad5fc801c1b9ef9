import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../../scripts/project.js";
import { elsewhere, env, expectTicketFrom, npm } from "./support.ts";

const CTRL_C = "\x03";

test.each([
  ["a tarball", async (folder) => join(folder, await npm(root, "pack", "--pack-destination", folder))],
  // This installs the last commit, not the working tree.
  ["a git URL", async () => `git+${pathToFileURL(root)}`],
])("installed from %s, the demo runs through to a ticket", async (_, source) => {
  const folder = await elsewhere();
  const quickly = ["--prefer-offline", "--no-audit", "--no-fund"];
  await npm(folder, "install", "--global", "--prefix", folder, ...quickly, await source(folder));

  // The checkout link stays up only in a terminal, which util-linux's `script` provides.
  const demo = spawn("script", ["--quiet", "--return", "--command", "exec perron demo --port 0", "/dev/null"], {
    cwd: folder,
    env: { ...env, PATH: join(folder, "bin") + delimiter + env.PATH, PERRON_DATA_DIR: join(folder, "data") },
  });
  onTestFinished(() => void demo.kill());
  const ended = once(demo, "close");
  let screen = "";
  const [, startPage, checkoutUrl] = await new Promise((resolve, reject) => {
    demo.stdout.on("data", (text) => {
      screen += text;
      const links = /start page: (\S+).*no money moves\.\s+(http\S+)\s/s.exec(screen);
      if (links) resolve(links);
    });
    ended.then(() => reject(new Error(`The demo ended early:\n${screen}`)), reject);
  });

  expect(await (await fetch(startPage)).text()).toContain("Connect a client");
  await expectTicketFrom(checkoutUrl);
  demo.stdin.write(CTRL_C);
  expect(await ended).toEqual([0, null]);
});
