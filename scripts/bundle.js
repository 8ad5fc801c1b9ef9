import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { billOfMaterials } from "./bill-of-materials.js";
import { bundledPackages, keptInputs } from "./bundled-packages.js";
import { DATA_PACKAGES, derivedDataForEsbuild } from "./derived-data.js";
import { licenceNotices } from "./licences.js";
import { root } from "./project.js";
import { quickSpreads } from "./quick-spreads.js";
import { oneCommonChunk, quickStart } from "./quick-start.js";
import { bundleViews } from "./views.js";

/** They read files of their own at run time, so they are installed beside the bundle. */
export const EXTERNALS = ["@photostructure/sqlite", "pdfkit"];

const ENTRY = "perron.js";
const FONT = "node_modules/dejavu-fonts-ttf/ttf/DejaVuSans.ttf";
/** So that the folder runs wherever it is built or copied to. */
const MANIFEST = { type: "module", imports: { "#ticket-font": `./${basename(FONT)}` } };
/** A running server loads its chunks on first use, so those of earlier builds are kept for a while. */
const KEEP_OLD_CHUNKS_MS = 24 * 3600_000;
/** Bundled CommonJS packages call `require` for Node's own modules. */
const REQUIRE = 'import{createRequire as __require}from"node:module";const require=__require(import.meta.url);';

const FOR_NODE = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20.19",
  legalComments: "none",
  // Its main file is a bundle, which would hide its dependencies from the notices and the bill of materials.
  alias: { proj4: "proj4/lib/index.js" },
  metafile: true,
  write: false,
};

/** The program of the search threads. It imports no chunk, since it is started from its text. */
export async function bundleSearchThread() {
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    entryPoints: { "search-thread": "src/planner/threads/main.ts" },
    outdir: "dist",
    entryNames: "[name]-[hash]",
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    banner: { js: '"use strict";' },
    plugins: [quickSpreads],
  });
  return { name: basename(outputFiles[0].path), text: outputFiles[0].text, inputs: keptInputs(metafile) };
}

/** Bundles the command into a folder and gives its path. A server that runs from that folder is not disturbed. */
export async function bundle(folder) {
  const [thread, views] = await Promise.all([bundleSearchThread(), bundleViews()]);
  const { outputFiles, metafile } = await build({
    ...FOR_NODE,
    entryPoints: { perron: "src/cli/main.ts" },
    outdir: folder,
    chunkNames: "[name]-[hash]",
    splitting: true,
    format: "esm",
    define: { SEARCH_THREAD_FILE: JSON.stringify(thread.name), ...views.define },
    external: EXTERNALS,
    banner: { js: REQUIRE },
    plugins: [derivedDataForEsbuild, ...quickStart, oneCommonChunk, quickSpreads],
  });
  const packages = bundledPackages([
    ...keptInputs(metafile),
    ...thread.inputs,
    ...views.inputs,
    ...DATA_PACKAGES,
    FONT,
  ]);
  const files = new Map(outputFiles.map((file) => [basename(file.path), file.contents]));
  files.set(thread.name, thread.text);
  files.set("THIRD-PARTY-NOTICES.txt", licenceNotices(packages));
  files.set("bom.cdx.json", billOfMaterials(packages));
  files.set(basename(FONT), await readFile(join(root, FONT)));
  files.set("package.json", `${JSON.stringify(MANIFEST)}\n`);
  await install(files, folder);
  await dropOldChunks(files, folder);
  return join(folder, ENTRY);
}

/** Each file appears whole, and the entry after everything that it imports. */
async function install(files, folder) {
  await mkdir(folder, { recursive: true });
  const staging = await mkdtemp(join(folder, ".staging-"));
  try {
    for (const name of [...files.keys()].filter((name) => name !== ENTRY).concat(ENTRY)) {
      await writeFile(join(staging, name), files.get(name), { mode: name === ENTRY ? 0o755 : 0o644 });
      await rename(join(staging, name), join(folder, name));
    }
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

async function dropOldChunks(files, folder) {
  for (const name of await readdir(folder)) {
    if (files.has(name)) continue;
    // Another build may have removed it already.
    const found = await stat(join(folder, name)).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > KEEP_OLD_CHUNKS_MS) {
      await rm(join(folder, name), { recursive: true, force: true });
    }
  }
}
