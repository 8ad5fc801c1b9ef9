// Writes docs/reference from the definitions of the tools and settings.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { root } from "./project.js";

/** The definitions need nothing that loads on first use, but for the profiles themselves. */
const definitionsOnly = {
  name: "definitions-only",
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === "dynamic-import" && !path.endsWith("/profile.ts") ? { external: true } : undefined,
    ),
};

// Bundled, since Node 20 cannot import TypeScript.
const outfile = join(root, "node_modules/.cache/perron/reference.mjs");
await build({
  entryPoints: [join(root, "scripts/reference/pages.js")],
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "node",
  plugins: [definitionsOnly],
  outfile,
});

const { referencePages } = await import(pathToFileURL(outfile));
for (const [path, text] of await referencePages(root)) {
  await mkdir(dirname(join(root, path)), { recursive: true });
  await writeFile(join(root, path), text);
  console.log(path);
}
