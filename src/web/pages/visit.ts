import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { isLocal, linksOf } from "../../booking/checkout/links.ts";
import type { OrderService } from "../../booking/orders/order-service.ts";
import { newSecret, sameSecret } from "../../booking/orders/secrets.ts";
import { browserLanguage } from "../../i18n/browser.ts";
import { type Language, languageOf, wordingOf } from "../../i18n/catalogue.ts";
import type { Operator, Order, OrderState } from "../../model/order.ts";
import { type Clock, DAY, SECOND } from "../../model/time.ts";
import type { Gateway } from "../../ports/booking/gateway.ts";
import type { Log } from "../../ports/log.ts";
import { csrfToken } from "./guards.ts";
import { layout, type Page, refusalPage, type View } from "./views/layout.ts";

const COOKIES_LAST = 365 * DAY;
const SECRET = /^[\w-]{32}$/;

export interface PageParts {
  orderService: () => Promise<OrderService>;
  /** Whether live data says that one of its journeys no longer runs. */
  isCancelled(order: Order): Promise<boolean>;
  baseUrl: () => string;
  operator: Operator;
  gateway: Gateway;
  clock: Clock;
  log: Log;
}

export type Visit = ReturnType<typeof visitOf>;

/** What a route is handed. Nothing has yet checked that the visitor may see `order`. */
export interface PageRequest {
  context: Context;
  parts: PageParts;
  visit: Visit;
  orderService: OrderService;
  order: Order | undefined;
  /** Empty unless it is a POST. */
  form: URLSearchParams;
}

/** One request for a page: who is asking, in which language, and how to answer them. */
export function visitOf(context: Context, { baseUrl, operator, gateway, clock }: PageParts, reference = "") {
  const base = new URL(baseUrl());
  // Links are paths, so that a browser stays on the host name that its cookies belong to.
  const root = base.pathname.replace(/\/$/, "");
  const now = clock();
  const sent = SECRET.exec(getCookie(context, "perron_browser") ?? "")?.[0];
  const browser = sent ?? newSecret();

  /** Each order has cookies of its own, which are sent to its pages alone. An empty value deletes one. */
  function remember(name: string, value: string, areas = ["checkout", "booking"]): void {
    for (const area of areas) {
      setCookie(context, name, value, {
        path: `${root}/${area}/${reference}`,
        httpOnly: true,
        sameSite: "Lax",
        secure: base.protocol === "https:",
        maxAge: value ? COOKIES_LAST / SECOND : 0,
      });
    }
  }

  // A link can be opened by anything, so the language in it counts for this browser alone.
  const asked = languageOf(context.req.query("lang"));
  if (asked && reference) remember("perron_language", asked);

  /** Without an order it rests on the browser alone, so that a page does not betray whether there is one. */
  const languageFor = (order?: Order): Language =>
    asked ??
    languageOf(getCookie(context, "perron_language")) ??
    (order && !order.followsBrowser ? wordingOf(order.language).language : undefined) ??
    languageOf(getCookie(context, "perron_order_language")) ??
    browserLanguage(context.req.raw) ??
    "en";

  const isBuyer = (order: Order) => sameSecret(order.access.browser, sent);
  const opens = (order: Order, key: string | undefined) =>
    order.access.mailed.some(({ secret, expires }) => now < expires && sameSecret(secret, key));
  const maySee = (order: Order) => isBuyer(order) || opens(order, getCookie(context, "perron_key"));
  const bookingPath = `${root}/booking/${reference}`;

  return {
    reference,
    now,
    browser,
    bookingPath,
    linksTo: (order: Order) => linksOf(root, order),
    languageFor,
    isBuyer,
    opens,
    maySee,
    isOwnForm: (form: URLSearchParams) => sameSecret(csrfToken(browser), form.get("csrf") ?? undefined),
    /** Before a page with a form, whose token rests on this cookie. */
    keepBrowser: (areas?: string[]) => remember("perron_browser", browser, areas),
    keepKey: (key: string) => remember("perron_key", key, ["booking"]),
    /** Once the order has it. From then on this browser follows the order, and keeps a copy for pages without one. */
    keepLanguage(language: Language) {
      remember("perron_language", "");
      remember("perron_order_language", language);
    },
    goTo: (url: string) => context.redirect(url, 303),

    /** `order` is given only where the visitor may know of it. */
    async show(order: Order | undefined, pageOf: (view: View) => Page, status: ContentfulStatusCode = 200) {
      const view: View = {
        ...wordingOf(languageFor(order)),
        operator,
        test: order?.test ?? gateway.test,
        csrf: csrfToken(browser),
        root,
        isLocal: isLocal(base.href),
        languageForm:
          order && maySee(order) ? { path: `${bookingPath}/language`, back: root + context.req.path } : undefined,
        now,
      };
      const page = pageOf(view);
      // As a header, since accessibility checkers reject any page with the equivalent meta tag.
      if (page.refresh) context.header("refresh", String(page.refresh));
      return context.html(await layout(view, page), status);
    },
  };
}

/** The language of a form that the buyer has sent becomes the order's. */
export async function holdLanguage({ visit, orderService }: PageRequest, order: Order): Promise<void> {
  const language = visit.languageFor(order);
  await orderService.chooseLanguage(order.reference, language);
  visit.keepLanguage(language);
}

const STATUSES = { taken: 403, forged: 403, notFound: 404, tooLarge: 413, tooOften: 429, failed: 500 } as const;

export const refuse = (
  visit: Visit,
  why: keyof typeof STATUSES,
  status: (typeof STATUSES)[typeof why] | 503 = STATUSES[why],
): Promise<Response> =>
  visit.show(undefined, (view) => refusalPage(view, why, why === "taken" ? visit.bookingPath : undefined), status);

const LOOKS = 40;
const PAUSE_MS = 75;

/**
 * Sets an order going, and waits some three seconds at most for it to leave the `busy` states. It looks at the order
 * rather than wait for `advance`, which returns at once if another worker has the order.
 */
export async function nudge({ orderService, log }: PageParts, reference: string, busy: OrderState[] = []) {
  const { advance, find } = await orderService();
  advance(reference).catch((error: Error) => log.error({ error: error.name }, "could not advance an order"));
  for (let looks = 1; ; looks++) {
    const order = await find(reference);
    if (!order || !busy.includes(order.state) || looks === LOOKS) return order;
    await sleep(PAUSE_MS);
  }
}
