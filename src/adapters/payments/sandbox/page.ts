import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { browserLanguage } from "../../../i18n/browser.ts";
import { type Wording, wordingOf } from "../../../i18n/catalogue.ts";
import type { Clock } from "../../../model/time.ts";
import type { Ledger } from "../../../ports/booking/sandbox.ts";
import { bodyUpTo } from "../../http/body.ts";
import { type Account, accountsOf, amendAccount, approve, close, digest, stateOf } from "./books.ts";

/** What a page's address carries, so that the ledger need not. */
export interface Address {
  secret: string;
  reference: string;
  /** A path on our own origin. */
  back: string;
}

/** Stands in for our origin, which may change while a payment is open. */
const ANY_ORIGIN = "http://localhost";

export function pathOf(url: string): string {
  const { pathname, search } = new URL(url, ANY_ORIGIN);
  // Two leading slashes would name another host.
  return pathname.replace(/^\/+/, "/") + search;
}

export const pageOf = ({ secret, reference, back }: Address): string =>
  `/payments/sandbox/${secret}?${new URLSearchParams({ order: reference, back })}`;

function addressOf(url: string): Address {
  const { pathname, searchParams } = new URL(url, ANY_ORIGIN);
  return {
    secret: pathname.slice(pathname.lastIndexOf("/") + 1),
    reference: searchParams.get("order") ?? "",
    back: searchParams.get("back") ?? "",
  };
}

/** Every part goes into the ledger's key, so an address that was altered finds no payment. */
export const entryOf = ({ secret, reference, back }: Address): string => accountsOf(reference) + digest(secret, back);

interface Serving {
  ledger: Ledger;
  clock: Clock;
  notify(reference: string): Promise<void>;
}

/** The form sends one short word. */
const MAX_FORM_BYTES = 1024;

const CHOICES = new Map<string | null, (account: Account) => Account>([
  ["approve", approve],
  ["decline", close],
]);

export async function servePage(request: Request, { ledger, clock, notify }: Serving): Promise<Response> {
  if (!["GET", "HEAD", "POST"].includes(request.method)) return reply(405, null, { allow: "GET, HEAD, POST" });
  const address = addressOf(request.url);
  const entry = entryOf(address);
  const account = await ledger.read<Account>(entry);
  if (!account) return reply(404, unknownPage(wordingOf(browserLanguage(request))));

  const isOpen = stateOf(account).status === "open" && clock() < account.expires;
  const page = (isOpen ? choicePage : endedPage)(account, address.back);
  if (request.method !== "POST") return reply(200, page);

  const form = await bodyUpTo(request, MAX_FORM_BYTES);
  const choice = form && CHOICES.get(new URLSearchParams(form.toString()).get("choice"));
  if (!choice) return reply(form ? 400 : 413, page);
  // The first choice stands, so a second click only leads back.
  await amendAccount(ledger, entry, clock(), choice);
  // A callback may be lost: the payment is read again when the buyer is back.
  await notify(address.reference).catch(() => {});
  return reply(303, null, { location: address.back });
}

const reply = (status: number, body: string | null, headers = {}) =>
  new Response(body, { status, headers: { ...HEADERS, ...headers } });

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

const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'`,
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "x-robots-tag": "noindex",
};

function choicePage({ asked, language }: Account, back: string): string {
  const wording = wordingOf(language);
  const words = wording.sandbox.payment;
  return frame(
    wording,
    html`<dl><dt>${words.amount}</dt><dd>${wording.format.money(asked)}</dd></dl>
<form method="post">
<button name="choice" value="approve">${words.approve}</button>
<button name="choice" value="decline">${words.decline}</button>
</form>
<a href="${back}">${words.leave}</a>`,
  );
}

function endedPage({ approved, voided, language }: Account, back: string): string {
  const wording = wordingOf(language);
  const words = wording.sandbox.payment;
  const news = approved && !voided ? words.approved : words.closed;
  return frame(wording, html`<p>${news}</p><a href="${back}">${words.back}</a>`);
}

const unknownPage = (wording: Wording): string => frame(wording, html`<p>${wording.sandbox.payment.unknown}</p>`);

const frame = ({ language, sandbox }: Wording, content: ReturnType<typeof html>): string =>
  String(html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${sandbox.payment.title}</title>
<style>${raw(STYLE)}</style>
</head>
<body><main>
<h1>${sandbox.payment.title}</h1>
<p class="notice">${sandbox.payment.notice}</p>
${content}
</main></body>
</html>`);
