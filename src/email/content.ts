import type { Language } from "../i18n/catalogue.ts";
import { passagesOf, type Text, unmarked } from "../i18n/offer.ts";
import { plainText } from "../lib/text.ts";

/** Well above the longest fare terms. */
const LONGEST_LINE = 10_000;

export type Block =
  | { kind: "heading" | "warning" | "small"; text: string }
  | { kind: "paragraph"; text: Text }
  | { kind: "lines"; lines: Text[] }
  | { kind: "figures"; figures: Figure[] }
  | { kind: "link"; text: string; url: string };

export interface Figure {
  label: Text;
  value: string;
  isTotal?: boolean;
}

/** What a mail or a receipt says. Any text in it may be from outside: rendering it is what makes it safe. */
export interface EmailContent {
  language: Language;
  sender: string;
  title: string;
  blocks: Block[];
}

export const heading = (text: string): Block => ({ kind: "heading", text });
export const paragraph = (text: Text): Block => ({ kind: "paragraph", text });
export const small = (text: string): Block => ({ kind: "small", text });
export const lines = (lines: Text[]): Block => ({ kind: "lines", lines });
export const figures = (figures: Figure[]): Block => ({ kind: "figures", figures });

export const oneLine = (text: Text): string => plainText(unmarked(text), LONGEST_LINE);

export function asText({ sender, title, blocks }: EmailContent): string {
  const parts = [[title], ...blocks.map(textLines), [sender]];
  return `${parts.map((part) => part.map(oneLine).join("\n")).join("\n\n")}\n`;
}

function textLines(block: Block): Text[] {
  switch (block.kind) {
    case "heading":
      return [block.text, "-".repeat(block.text.length)];
    case "lines":
      return block.lines;
    case "figures":
      return block.figures.map(({ label, value }) => `${unmarked(label)}: ${value}`);
    case "link":
      return [`${block.text}:`, block.url];
    default:
      return [block.text];
  }
}

const escaped = (text: string): string => oneLine(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const marked = (text: Text): string =>
  passagesOf(text)
    .map((one) =>
      typeof one === "string" ? escaped(one) : `<span lang="${escaped(one.language)}">${escaped(one.text)}</span>`,
    )
    .join(" ");

/** Styled inline, since many mail programs drop style sheets. It loads nothing. */
export function asHtml({ language, sender, title, blocks }: EmailContent): string {
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
</head>
<body style="margin:0;background:#fff;color:#1a1d21">
<div style="max-width:600px;margin:0 auto;padding:24px 16px;font:16px/1.5 system-ui,Arial,sans-serif;overflow-wrap:break-word">
<p style="margin:0;color:#555c66">${escaped(sender)}</p>
<h1 style="margin:0 0 16px;font-size:26px;line-height:1.25">${escaped(title)}</h1>
${blocks.map(htmlBlock).join("\n")}
</div>
</body>
</html>
`;
}

function htmlBlock(block: Block): string {
  switch (block.kind) {
    case "heading":
      return `<h2 style="margin:24px 0 8px;font-size:18px;break-after:avoid">${escaped(block.text)}</h2>`;
    case "paragraph":
      return `<p style="margin:12px 0">${marked(block.text)}</p>`;
    case "warning":
      return `<p style="margin:12px 0;padding:10px 12px;border:2px solid #9a6700;background:#fff6d9">${escaped(block.text)}</p>`;
    case "small":
      return `<p style="margin:12px 0;font-size:14px;color:#555c66">${escaped(block.text)}</p>`;
    case "lines":
      return `<p style="margin:12px 0;padding-left:12px;border-left:3px solid #c9ced6">${block.lines.map(marked).join("<br>")}</p>`;
    case "figures":
      return `<table style="width:100%;margin:12px 0;border-collapse:collapse">${block.figures.map(htmlFigure).join("\n")}</table>`;
    case "link":
      return `<p style="margin:24px 0 12px"><a href="${escaped(block.url)}" style="display:inline-block;padding:10px 18px;border-radius:6px;background:#14509e;color:#fff;text-decoration:none">${escaped(block.text)}</a></p>`;
  }
}

function htmlFigure({ label, value, isTotal }: Figure): string {
  const cell = `padding:6px 0;vertical-align:top;border-bottom:1px solid #e1e4e8;font-weight:${isTotal ? 700 : 400}`;
  return `<tr><th scope="row" style="${cell};text-align:left">${marked(label)}</th><td style="${cell};padding-left:12px;text-align:right;white-space:nowrap">${escaped(value)}</td></tr>`;
}
