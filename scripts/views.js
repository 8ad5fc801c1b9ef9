import { basename } from "node:path";
import { build } from "esbuild";
import { keptInputs } from "./bundled-packages.js";
import { root } from "./project.js";

/** A catalogue is chosen at run time, so the bundler cannot see that a view never reads these parts of it. */
const withoutServerWords = {
  name: "without-server-words",
  setup: (build) =>
    build.onLoad({ filter: /src[\\/]i18n[\\/][^\\/]+[\\/](dialogs|email|pages|sandbox)\.ts$/ }, ({ path }) => ({
      contents: `export const ${basename(path, ".ts")} = undefined;`,
    })),
};

/** The script and the style sheet that every MCP Apps view holds inline. */
export async function bundleViews() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: { script: "src/mcp/views/page/main.ts", style: "src/mcp/views/page/styles/index.css" },
    outdir: "dist",
    bundle: true,
    minify: true,
    charset: "utf8",
    format: "iife",
    target: "es2023",
    legalComments: "none",
    metafile: true,
    write: false,
    plugins: [withoutServerWords],
  });
  const literalOf = (name) => JSON.stringify(outputFiles.find(({ path }) => path.endsWith(name)).text);
  return {
    define: { VIEW_SCRIPT: literalOf("script.js"), VIEW_STYLE: literalOf("style.css") },
    inputs: keptInputs(metafile),
  };
}
