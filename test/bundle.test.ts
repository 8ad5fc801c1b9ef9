import { expect, test } from "vitest";
import { withQuickSpreads } from "../scripts/quick-spreads.js";
import { LISTED_BOOKING_TOOLS, LISTED_TOOLS } from "../src/mcp/tools/listed.ts";
import { connect } from "./support/client.ts";

test("only literals that add to a spread are changed, and they mean the same", () => {
  const source = `const a = { x: 1 };
    const { ...rest } = a;
    return [{ ...rest }, "{ ...a, y }", { ...a, inner: { ...a, y: 2 } }];`;
  const changed = withQuickSpreads(source);
  expect(changed.match(/\.\.\.\$nothing/g)).toHaveLength(2);
  expect(new Function(changed)()).toEqual(new Function(source)());
});

test("the built server lists the tools as they are defined", async () => {
  const { client, close } = await connect({ args: ["--demo"] });
  const { tools } = await client.listTools().finally(close);
  expect(tools).toEqual([...LISTED_TOOLS, ...LISTED_BOOKING_TOOLS].map(({ listing }) => listing));
});
