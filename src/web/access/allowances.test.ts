import { expect, test } from "vitest";
import { BOOKING_TOOLS, TOOLS } from "../../mcp/tools/index.ts";
import { scopeOf, useOfMethod, useOfTool } from "./allowances.ts";

test.each([
  ["travel", TOOLS],
  ["booking", BOOKING_TOOLS],
])("every %s tool has a kind, which needs that scope", (scope, tools) => {
  for (const tool of tools) expect(scopeOf(useOfTool(tool)), tool.name).toBe(scope);
});

test("a view needs no scope, unlike any other resource", () => {
  const scopes = ["ui://perron/offers", "perron://context", {}].map((uri) =>
    scopeOf(useOfMethod("resources/read", uri)),
  );
  expect(scopes).toEqual([undefined, "travel", "travel"]);
});
