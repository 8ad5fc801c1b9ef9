import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";

const isBounded = (schema) =>
  schema.properties
    ? Object.values(schema.properties).every(isBounded)
    : (schema.enum ?? schema.maxLength ?? schema.maxItems ?? schema.maximum ?? schema.type === "boolean");

/** What holds for the listing of every tool, in any profile. `snapshotOf` gives a path from the calling test. */
export function describeSchemas(listing, snapshotOf) {
  describe.each(listing)("$name", (tool) => {
    const schemas = [tool.inputSchema, tool.outputSchema ?? { type: "object" }];

    test("is as published", async () => {
      await expect(`${JSON.stringify(tool, null, 2)}\n`).toMatchFileSnapshot(snapshotOf(tool.name));
    });

    test("has schemas that every client can read", () => {
      for (const schema of schemas) {
        expect(JSON.stringify(schema)).not.toMatch(/"(anyOf|oneOf|allOf|\$ref|\$defs|\$schema)"/);
        expect(() => new Ajv2020({ strict: true }).compile(schema)).not.toThrow();
      }
    });

    test("leaves its reply room to grow", () => {
      expect(JSON.stringify(schemas[1])).not.toMatch(/"(enum|const)":|"additionalProperties":false/);
    });

    test("bounds every argument", () => {
      const open = Object.entries(tool.inputSchema.properties).filter(([, schema]) => !isBounded(schema));
      expect(open).toEqual([]);
    });
  });
}
