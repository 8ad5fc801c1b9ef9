export const code = (text) => `\`${text}\``;

/** A definition's plain text, in which Markdown would take `<name>` for a tag. */
export const literally = (text) => text.replace(/[<*]/g, "\\$&");

const row = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replace(/\s+/g, " ")).join(" | ")} |`;

export const table = (headings, rows) =>
  [row(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(row)].join("\n");

const NOTICE = "<!-- Written by `npm run docs`. Change the definitions, not this page. -->";

/** Leaves out the blocks that are empty or false. */
export const page = (title, blocks) => `${[NOTICE, `# ${title}`, ...blocks].filter(Boolean).join("\n\n")}\n`;
