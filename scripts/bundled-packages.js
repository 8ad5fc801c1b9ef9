import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.js";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** The MCP SDK is itself a bundle, and heads the code of each package that it holds with such a comment. */
const INLINED = /^\/\/#region \S*node_modules\/\.pnpm\/(@?[^@/]+)@([^_/]+)/gm;

/** The files of which an esbuild build kept anything. Its `inputs` also has those that it shook out. */
export const keptInputs = ({ outputs }) =>
  Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0));

/** The packages that these paths belong to or hold, each version once. `folder` is where to look for the licence. */
export function bundledPackages(paths, project = root) {
  const installed = (folder) => ({ ...manifestIn(join(project, folder)), folder: join(project, folder) });

  function inlinedIn(path) {
    if (!/\.[cm]?js$/.test(path)) return [];
    const comments = [...readFileSync(join(project, path), "utf8").matchAll(INLINED)];
    return comments.map(([, spelled, version]) => {
      const name = spelled.replace("+", "/");
      return { ...installed(`node_modules/${name}`), name, version };
    });
  }

  const foreign = [...new Set(paths)].filter((path) => PACKAGE_FOLDER.test(path));
  const folders = new Set(foreign.map((path) => path.match(PACKAGE_FOLDER)[0]));
  const found = [...foreign.flatMap(inlinedIn), ...[...folders].map(installed)];
  const byId = new Map(found.map((one) => [`${one.name} ${one.version}`, one]));
  return [...byId.keys()].sort().map((id) => byId.get(id));
}

/** An inlined package need not be installed. */
function manifestIn(folder) {
  const file = join(folder, "package.json");
  if (!existsSync(file)) return {};
  const { name, version, author, license, licenses } = JSON.parse(readFileSync(file, "utf8"));
  // Older packages have a list in place of the one field.
  const licence = license ?? licenses?.map(({ type }) => type).join(" or ");
  return { name, version, licence, author: author?.name ?? author };
}
