import { createHash } from "node:crypto";
import { basename, join, resolve } from "node:path";
import { build } from "esbuild";
import { derivedDataForEsbuild } from "../../scripts/derived-data.js";
import { root } from "../../scripts/project.js";
import { quickSpreads } from "../../scripts/quick-spreads.js";

/** For what the benchmarks build and install: outside version control and outside the package. */
export const workshop = join(root, "node_modules/.cache/perron-bench");

/** Bundles a file, by its path from this folder, as the product is bundled, and gives the bundle's path. */
export async function bundled(file) {
  const path = resolve(import.meta.dirname, file);
  const outfile = join(
    workshop,
    `${basename(file, ".js")}-${createHash("sha1").update(path).digest("hex").slice(0, 8)}.mjs`,
  );
  await build({
    entryPoints: [path],
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    // Another commit is measured without what only this build does.
    plugins: path.startsWith(root) ? [derivedDataForEsbuild, quickSpreads] : [],
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
  });
  return outfile;
}
