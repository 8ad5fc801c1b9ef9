import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { WORDS } from "../../../i18n/sandbox.ts";
import { decimalAmount, decimalsOf } from "../../../model/money.ts";
import { LANGUAGES, type Language } from "../../../model/order.ts";
import type { Account } from "./books.ts";

const STYLE = `
:root{color-scheme:light dark;--page:#f4f5f7;--ink:#16202a;--accent:#0b57b0;--notice:#ffe9a8}
@media(prefers-color-scheme:dark){:root{--page:#14181d;--ink:#e9edf1;--accent:#8fc0ff;--notice:#4a3a08}}
body{margin:0;background:var(--page);color:var(--ink);font:1rem/1.5 system-ui,sans-serif}
main{max-width:24rem;margin:0 auto;padding:2rem 1.25rem}
.notice{padding:.75rem 1rem;border-radius:.5rem;background:var(--notice)}
dd{margin:0 0 1.5rem;font-size:2rem;font-weight:600}
form{display:grid;gap:.75rem}
button{padding:.75rem;border:2px solid var(--accent);border-radius:.5rem;background:none;color:var(--accent);font:inherit;font-weight:600;cursor:pointer}
button[value=approve]{background:var(--accent);color:var(--page)}
a{display:inline-block;margin-top:.75rem;padding:.75rem 0;color:var(--accent)}
:focus-visible{outline:3px solid var(--ink);outline-offset:2px}`;

const STYLE_HASH = createHash("sha256").update(STYLE).digest("base64");

export const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "x-robots-tag": "noindex",
};

export function choicePage({ asked, language: tag }: Account, back: string): string {
  const language = languageOf(tag);
  const words = WORDS[language];
  const amount = new Intl.NumberFormat(language, {
    style: "currency",
    currency: asked.currency,
    currencyDisplay: "code",
    minimumFractionDigits: decimalsOf(asked.currency),
  }).format(Number(decimalAmount(asked)));
  return frame(
    language,
    html`<dl><dt>${words.amount}</dt><dd>${amount}</dd></dl>
<form method="post">
<button name="choice" value="approve">${words.approve}</button>
<button name="choice" value="decline">${words.decline}</button>
</form>
<a href="${back}">${words.leave}</a>`,
  );
}

export function endedPage({ approved, voided, language: tag }: Account, back: string): string {
  const language = languageOf(tag);
  const words = WORDS[language];
  const news = approved && !voided ? words.approved : words.closed;
  return frame(language, html`<p>${news}</p><a href="${back}">${words.back}</a>`);
}

export function unknownPage(acceptLanguage: string): string {
  const language = languageOf(acceptLanguage);
  return frame(language, html`<p>${WORDS[language].unknown}</p>`);
}

const languageOf = (tag: string): Language =>
  LANGUAGES.find((known) => known === tag.toLowerCase().split(/\W/)[0]) ?? "en";

const frame = (language: Language, content: ReturnType<typeof html>): string =>
  String(html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${WORDS[language].title}</title>
<style>${raw(STYLE)}</style>
</head>
<body><main>
<h1>${WORDS[language].title}</h1>
<p class="notice">${WORDS[language].notice}</p>
${content}
</main></body>
</html>`);
