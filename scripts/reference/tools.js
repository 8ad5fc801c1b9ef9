import { loadProfiles } from "../../src/mcp/profiles/load.ts";
import { code, literally, page, table } from "./markdown.js";
import { replyTables } from "./reply-fields.js";

const LEGEND = "Bold arguments are required. A reply field with `?` may be absent, and one with no type given is text.";

export async function toolsPage(profile) {
  const toolsWith = async (offering) => (await loadProfiles([profile], offering)).tools;
  const always = await toolsWith({ sells: false, directBooking: false });
  const usual = await toolsWith({ sells: true, directBooking: false });
  const listings = usual.map(({ listing }) => JSON.stringify(listing));
  const direct = (await toolsWith({ sells: true, directBooking: true })).filter(
    ({ listing }) => !listings.includes(JSON.stringify(listing)),
  );

  const replyTable = replyTables();
  function section({ name, aliases, listing }, heading) {
    const facts = [
      listing.annotations?.readOnlyHint ? "Read-only." : "Not read-only.",
      !always.some((tool) => tool.name === name) && "Listed only where a seller is set.",
      aliases?.length > 0 && `Also answers to ${aliases.map(code).join(", ")}.`,
    ];
    return [
      `## ${heading}`,
      literally(listing.description),
      facts.filter(Boolean).join(" "),
      argumentTable(listing.inputSchema),
      listing.outputSchema ? replyTable(listing.outputSchema, name) : "The reply has no declared fields.",
    ];
  }

  const isOwn = profile === "perron";
  const guide = isOwn ? "[Tools](../tools.md)" : `[The ${profile} profile](../profiles.md#the-${profile}-profile)`;
  return page(isOwn ? "Tool reference" : `Tools of the ${profile} profile`, [
    `The tools as a client sees them. ${guide} explains how they behave.`,
    LEGEND,
    usual.map(({ name }) => `[${code(name)}](#${name.toLowerCase()})`).join(" · "),
    ...usual.flatMap((tool) => section(tool, code(tool.name))),
    ...direct.flatMap((tool) => section(tool, `${code(tool.name)} with direct booking`)),
  ]);
}

function argumentTable(schema) {
  const rows = argumentRows(schema, "");
  return rows.length > 0 ? table(["Argument", "Takes", "Meaning"], rows) : "It takes no arguments.";
}

const argumentRows = ({ properties = {}, required = [] }, prefix) =>
  Object.entries(properties).flatMap(([name, schema]) => [
    [
      required.includes(name) ? `**${code(prefix + name)}**` : code(prefix + name),
      valuesOf(schema) + ("default" in schema ? `; default ${code(schema.default)}` : ""),
      literally(schema.description ?? ""),
    ],
    ...argumentRows(schema.items ?? schema, `${prefix}${name}${schema.items ? "[]" : ""}.`),
  ]);

function valuesOf({ type, enum: values, items, maxItems, maxLength, minimum, maximum }) {
  if (values) return values.map(code).join(", ");
  if (items) return `list${maxItems ? ` of up to ${maxItems}` : ""}: ${valuesOf(items)}`;
  if (type === "string") return maxLength ? `text, up to ${maxLength} characters` : "text";
  return maximum < Number.MAX_SAFE_INTEGER && minimum !== undefined ? `${type}, ${minimum} to ${maximum}` : type;
}
