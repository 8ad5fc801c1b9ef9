import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { root, shippedPackages } from "./project.js";

/**
 * For `npm install --global GIT_URL`, npm runs a second install in a temporary clone. That one inherits `--global`, and
 * so puts a link to the clone where the package belongs. The package would be unpacked through the link, and be deleted
 * with the clone. Making the link also removes the dependencies that npm had unpacked there. This puts back the folder,
 * and the dependencies from the clone's own.
 */
export function undoLinkToClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: inSecondInstall } = process.env;
  if (!prefix || inSecondInstall || !basename(root).startsWith("git-clone")) return;
  const { name } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(root)) return;
  unlinkSync(installed);
  mkdirSync(installed);
  for (const path of shippedPackages()) cpSync(join(root, path), join(installed, path), { recursive: true });
}
