import { readFile } from "node:fs/promises";
import ts from "typescript";

const BEGINS_WITH_SPREAD = /\{\s*\.\.\./;

/**
 * Node 20 makes `{ ...a, b }` as a clone of `a`, and then a new hidden class for each field that is added, every time.
 * That takes twenty times as long as any other literal, and slows whatever reads the object. So the bundle spreads
 * nothing first, which means the same. It is a variable, since the minifier would take out `...undefined`.
 */
export function withQuickSpreads(source) {
  if (!BEGINS_WITH_SPREAD.test(source)) return source;
  const file = ts.createSourceFile("module.ts", source, ts.ScriptTarget.Latest);
  const cuts = [0];
  function visit(node) {
    const [first, second] = ts.isObjectLiteralExpression(node) ? node.properties : [];
    if (second && ts.isSpreadAssignment(first)) cuts.push(first.pos);
    ts.forEachChild(node, visit);
  }
  visit(file);
  return `${cuts.map((cut, at) => source.slice(cut, cuts[at + 1])).join("...$nothing,")}\nvar $nothing;\n`;
}

export const quickSpreads = {
  name: "quick-spreads",
  setup: (build) =>
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: withQuickSpreads(await readFile(path, "utf8")),
      loader: "ts",
    })),
};
