import { basename, join } from "node:path";
import { build } from "esbuild";
import { derivedDataForEsbuild } from "../../scripts/derived-data.js";
import { root } from "../../scripts/project.js";
import { quickSpreads } from "../../scripts/quick-spreads.js";

/** For what the benchmarks build and install: outside version control and outside the package. */
export const workshop = join(root, "node_modules/.cache/perron-bench");

/** Bundles a file, by its path from this folder, as the product is bundled, and gives the bundle's path. */
export async function bundled(file) {
  const outfile = join(workshop, `${basename(file, ".js")}.mjs`);
  await build({
    entryPoints: [join(import.meta.dirname, file)],
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    plugins: [derivedDataForEsbuild, quickSpreads],
    banner: {
      js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
    },
  });
  return outfile;
}
