// What the bundler does so that a start has less to read and to run.
import { join, relative } from "node:path";
import { build } from "esbuild";
import { root } from "./project.js";

/** Whatever keeps the whole of zod's namespace alive keeps messages in dozens of languages, which every start would parse. */
const zodInEnglish = {
  name: "zod-in-english",
  setup: (build) =>
    build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

/** The SDK loads Ajv at start, for `elicitInput` and `fromJsonSchema`. Perron calls neither. */
const withoutAjv = {
  name: "without-ajv",
  setup: (build) =>
    build.onLoad({ filter: /@modelcontextprotocol[\\/]server[\\/]dist[\\/]shimsNode\.mjs$/ }, () => ({
      contents: `export const { process } = globalThis;
        export class DefaultJsonSchemaValidator {
          getValidator() { throw new Error("The bundle has no validator of JSON Schema: see scripts/quick-start.js."); }
        }`,
    })),
};

const listedTools = {
  name: "listed-tools",
  setup: (build) =>
    build.onLoad({ filter: /src[\\/]mcp[\\/]tools[\\/]listed\.ts$/ }, async ({ path }) => ({
      contents: Object.entries(await exportsOf(path))
        .map(([name, value]) => `export const ${name} = JSON.parse(${JSON.stringify(JSON.stringify(value))});`)
        .join("\n"),
    })),
};

/** What it would load only on first use is left out. */
async function exportsOf(path) {
  const onlyStatic = {
    name: "only-static",
    setup: (build) =>
      build.onResolve({ filter: /^\./ }, ({ kind }) => (kind === "dynamic-import" ? { external: true } : undefined)),
  };
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [path],
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    write: false,
    plugins: [onlyStatic],
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/** They need neither the SDK nor zod, and nearly every command loads them. */
const COMMON = ["src/app/app.ts", "src/app/settings.ts"].map((file) => join(root, file));

/**
 * esbuild makes a chunk for each set of entries that shares a file, and Node reads each chunk in four steps. So every
 * module that is loaded on first use imports the common ones too, which joins some twenty chunks into one.
 */
export const oneCommonChunk = {
  name: "one-common-chunk",
  setup(build) {
    build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { path: relative(root, join(resolveDir, path)), namespace: "lazy" } : undefined,
    );
    build.onLoad({ filter: /^/, namespace: "lazy" }, ({ path }) => ({
      contents: [
        ...COMMON.map((file) => `import ${JSON.stringify(file)};`),
        `export * from ${JSON.stringify(join(root, path))};`,
      ].join("\n"),
      resolveDir: root,
    }));
  },
};

export const quickStart = [zodInEnglish, withoutAjv, listedTools];
