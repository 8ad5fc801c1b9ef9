import { code, literally, table } from "./markdown.js";

/** Makes the tables of one page: a row for each object in a reply, unless an earlier row has the same fields. */
export function replyTables() {
  const firstUses = new Map();

  return function replyTable(reply, tool) {
    const objects = [{ path: "", schema: reply }];

    function kindOf(schema, path) {
      if (schema.items) return `list: ${kindOf(schema.items, `${path}[]`)}`;
      if (!schema.properties) return schema.type === "string" ? "text" : (schema.type ?? "any value");
      if (isSmall(schema))
        return code(
          `{${Object.keys(schema.properties)
            .map((name) => marked(name, schema))
            .join(", ")}}`,
        );
      const shape = JSON.stringify([schema.properties, schema.required]);
      const first = firstUses.get(shape);
      if (first?.tool === tool) return `as ${code(first.path)}`;
      if (first) return `as [${code(first.path)}](#${first.tool.toLowerCase()})`;
      firstUses.set(shape, { tool, path });
      objects.push({ path, schema });
      return "object";
    }

    function fieldText(name, parent, path) {
      const schema = parent.properties[name];
      const kind = kindOf(schema, path ? `${path}.${name}` : name);
      const remarks = [kind !== "text" && kind, schema.description && literally(schema.description)].filter(Boolean);
      return code(marked(name, parent)) + (remarks.length > 0 ? ` (${remarks.join(". ")})` : "");
    }

    const rows = [];
    // The list grows as the fields of each object are described.
    for (const { path, schema } of objects) {
      const fields = Object.keys(schema.properties ?? {}).map((name) => fieldText(name, schema, path));
      rows.push([path ? code(path) : "The reply", fields.join(", ")]);
    }
    return table(["In", "Fields"], rows);
  };
}

const marked = (name, { required }) => (required?.includes(name) ? name : `${name}?`);

function isSmall({ properties }) {
  const fields = Object.values(properties);
  return fields.length <= 3 && fields.every(({ type, description }) => type === "string" && !description);
}
