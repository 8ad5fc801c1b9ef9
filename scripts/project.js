// Runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Installs the locked dependencies if one of them is missing, as on a fresh clone. */
export function installMissing() {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  if (Object.keys(devDependencies).every((name) => existsSync(join(root, "node_modules", name)))) return;
  // Under `npm install --global` of a git URL we inherit settings that would send this install elsewhere.
  const here = "--global=false --location=project --prefix=. --dry-run=false";
  const { status } = spawnSync(`npm ci ${here} --include=dev --ignore-scripts --no-audit --no-fund`, {
    cwd: root,
    shell: true,
    // `npm pack` prints the archive's name on stdout, and callers read it there.
    stdio: ["ignore", process.stderr, process.stderr],
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** The paths of the installed packages that the bundle needs beside it. */
export function shippedPackages() {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  const isShipped = (path) => path !== "" && !packages[path].dev && !packages[path].devOptional;
  return Object.keys(packages).filter((path) => isShipped(path) && existsSync(join(root, path)));
}
