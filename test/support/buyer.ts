import { setTimeout as sleep } from "node:timers/promises";

const TYPED = {
  email: "buyer@travellers.example",
  firstName: "Łukasz",
  lastName: "Dvořák",
  title: "mr",
  birthDate: "20.05.1980",
  phone: "+41 79 123 45 67",
  countryOfResidence: "CH",
  documentType: "passport",
  documentNumber: "X1234567",
  documentCountry: "CH",
  documentExpires: "31.12.2099",
};
const LOOK_AGAIN_MS = 100;
const PATIENCE_MS = 40_000;

export interface Page {
  /** After redirects. */
  url: string;
  status: number;
  headers: Headers;
  bytes: Buffer;
  html: string;
}

/**
 * Someone at a browser without scripts, on loopback, who keeps cookies and answers whatever a form asks. `typed` is by
 * a field's name (`firstName2`) or kind (`firstName`). `proxy` gives the address at which a link is really served.
 * `browser` has further headers that go with every request.
 */
export function newBuyer(typed: Record<string, string> = {}, proxy = (link: string) => link, browser = {}) {
  const answers = { ...TYPED, ...typed };
  const cookies = new Map<string, { path: string; pair: string }>();

  /** Follows redirects. With `form`, it posts. */
  async function open(address: string | URL, form?: URLSearchParams): Promise<Page> {
    const url = new URL(proxy(String(address)));
    if (!["127.0.0.1", "localhost"].includes(url.hostname)) throw new Error(`${url.host} is not on this machine.`);
    const sent = [...cookies.values()].filter(({ path }) => url.pathname.startsWith(path));
    const response = await fetch(url, {
      redirect: "manual",
      // A page that sends no referrer makes a browser hide its origin too.
      headers: { ...browser, cookie: sent.map(({ pair }) => pair).join("; "), ...(form && { origin: "null" }) },
      ...(form && { method: "POST", body: form }),
    });
    const { status, headers } = response;
    for (const cookie of headers.getSetCookie()) {
      const [pair] = cookie.split(";");
      const path = /; path=([^;]+)/i.exec(cookie)?.[1] ?? "/";
      cookies.set(`${pair.split("=")[0]} ${path}`, { path, pair });
    }
    const bytes = Buffer.from(await response.arrayBuffer());
    const location = headers.get("location");
    return location ? open(new URL(location, url)) : { url: url.href, status, headers, bytes, html: bytes.toString() };
  }

  /** Fills in and sends the page's first form, with every box ticked. */
  function submit(page: Page, more: Record<string, string> = {}): Promise<Page> {
    const [, attributes, content] = /<form([^>]*)>(.*?)<\/form>/s.exec(page.html) ?? [];
    if (!content) throw new Error(`No form on the page: ${textOf(page)}`);
    const form = new URLSearchParams(more);
    for (const [tag] of content.matchAll(/<(?:input|select)\b[^>]*>/g)) {
      const name = attribute(tag, "name");
      const isGiven = ["hidden", "checkbox"].includes(attribute(tag, "type"));
      const answer = isGiven ? attribute(tag, "value") : (answers[name] ?? answers[name.replace(/\d+$/, "")]);
      if (answer === undefined) throw new Error(`The buyer has no answer for ${name}.`);
      if (!(name in more)) form.append(name, answer);
    }
    return open(new URL(attribute(attributes, "action") ?? "", page.url), form);
  }

  /** With the button that an order's pages have for it. */
  function switchLanguage(page: Page, language: string): Promise<Page> {
    const [button] = new RegExp(`<button form="language"[^>]* lang="${language}"[^>]*>`).exec(page.html);
    const [form] = /<form id="language".*?<\/form>/s.exec(page.html);
    return submit({ ...page, html: form.replace("<form", `<form action="${attribute(button, "formaction")}"`) });
  }

  /** Reloads a waiting page until it no longer asks for that. */
  async function settled(first: Page): Promise<Page> {
    const deadline = performance.now() + PATIENCE_MS;
    let page = first;
    while (page.headers.has("refresh")) {
      if (performance.now() > deadline) throw new Error(`Still waiting: ${textOf(page)}`);
      await sleep(LOOK_AGAIN_MS);
      page = await open(page.url);
    }
    return page;
  }

  /** From the checkout link, wherever the order stands, to the gateway's page, or else to the page where it stops. */
  async function checkOut(link: string): Promise<Page> {
    const opened = await open(link);
    const page = await settled(opened.html.includes('name="consent"') ? await submit(opened) : opened);
    const toPay = linksOn(page).find((url) => /\/payments?\//.test(url));
    return toPay ? open(toPay) : page;
  }

  async function pay(page: Page, choice: "approve" | "decline" = "approve"): Promise<Page> {
    if (!page.url.includes("/payments/sandbox/")) throw new Error(`Not the payment page: ${textOf(page)}`);
    return settled(await submit(page, { choice }));
  }

  return {
    open,
    submit,
    settled,
    switchLanguage,
    checkOut,
    pay,
    /** From the checkout link to the result, which for a sale is the booking page. */
    buy: async (link: string) => pay(await checkOut(link)),
    /** Of all tickets: asks for the quote on the booking page and confirms it. */
    refund: async (bookingUrl: string) => settled(await submit(await submit(await open(bookingUrl)))),
    cookieValues: () => [...cookies.values()].map(({ pair }) => pair.split("=")[1]),
  };
}

/** Absolute. */
export const linksOn = ({ html, url }: Page): string[] =>
  [...html.matchAll(/<a\b[^>]*>/g)].map(([tag]) => new URL(attribute(tag, "href"), url).href);

export const textOf = ({ html }: Page): string =>
  unescaped(html.replace(/<style.*?<\/style>|<[^>]*>/gs, " ").replace(/\s+/g, " ")).trim();

function attribute(tag: string, name: string): string | undefined {
  const value = new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];
  return value && unescaped(value);
}

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };
const unescaped = (text: string): string => text.replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity);
