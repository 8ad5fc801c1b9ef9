import { createHash, randomBytes } from "node:crypto";
import { HOUR } from "../../src/model/time.ts";
import { approved, error, minorOf, paytenBooks } from "./payten-books.ts";
import { startFake } from "./server.ts";

const API = "/msu/api/v2";
const PAGE = "/payment/";
const CREDENTIALS = { MERCHANT: "10000000", MERCHANTUSER: "api@shop.example", MERCHANTPASSWORD: "p&ss w0rd+%=" };
const SECRET_KEY = "fake-secret-key";
const REQUIRED = ["SESSIONTYPE", "MERCHANTPAYMENTID", "AMOUNT", "CURRENCY", "RETURNURL", "CUSTOMER"];
const LONGEST = { MERCHANTPAYMENTID: 128, RETURNURL: 256, CUSTOMER: 128, CUSTOMEREMAIL: 64, SESSIONEXPIRY: 5 };

const escaped = (text) => String(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const html = (main, status = 200) => ({
  status,
  headers: { "content-type": "text/html; charset=utf-8" },
  body: `<!doctype html><html lang="en"><title>Fake Payten</title><main><h1>Fake Payten</h1>${main}</main></html>`,
});

function itemsTotal(text) {
  try {
    const items = JSON.parse(decodeURIComponent(text));
    return items.reduce((total, { amount, quantity }) => total + minorOf(amount) * quantity, 0);
  } catch {
    return undefined;
  }
}

/**
 * Payten's API and hosted page. The page makes a sale, or with `preauthorises` only holds the money.
 * `books(reference)` counts an order's money. `approve`, `decline` and `approveLate` act on a payment's page without
 * a browser, and give the form that the browser would post back.
 */
export async function fakePayten({ clock, preauthorises = false }) {
  const books = paytenBooks(clock);
  const sessions = new Map();
  const isOpen = (session) => session?.state === "open" && clock() < session.expires;

  const onSession = (act) => (form) => {
    const session = sessions.get(form.SESSIONTOKEN);
    if (session?.state === "finished") return error("ERR10097");
    return isOpen(session) ? act(session) : error("ERR10096");
  };

  const actions = {
    ...books.actions,
    SESSIONTOKEN(form) {
      const violatorParam = REQUIRED.find((name) => !form[name]);
      if (violatorParam) return error("ERR10010", { violatorParam });
      if (form.SESSIONTYPE !== "PAYMENTSESSION" || !/^\d+h$/.test(form.SESSIONEXPIRY ?? "1h")) return error("ERR10136");
      if (!["EUR", "USD", "GBP", "TRY", "CHF"].includes(form.CURRENCY)) return error("ERR10017");
      if (!["en", "tr"].includes(form.LANGUAGE ?? "tr")) return error("ERR10018");
      if (form.ORDERITEMS && itemsTotal(form.ORDERITEMS) !== minorOf(form.AMOUNT)) return error("ERR10022");
      if (books.isPaid(form.MERCHANTPAYMENTID)) return error("ERR10048");
      const earlier = [...sessions.values()].find(({ paymentId }) => paymentId === form.MERCHANTPAYMENTID);
      if (earlier) return error(isOpen(earlier) ? "ERR10110" : "ERR10109");
      const token = randomBytes(24).toString("hex").toUpperCase();
      sessions.set(token, {
        token,
        state: "open",
        expires: clock() + Number.parseInt(form.SESSIONEXPIRY ?? "168h", 10) * HOUR,
        paymentId: form.MERCHANTPAYMENTID,
        customer: form.CUSTOMER,
        email: form.CUSTOMEREMAIL,
        minor: minorOf(form.AMOUNT),
        currency: form.CURRENCY,
        returnUrl: form.RETURNURL,
      });
      return approved({ sessionToken: token });
    },
    QUERYSESSION: onSession(({ token, paymentId, minor, currency, customer, email }) =>
      approved({
        session: { token, merchantPaymentId: paymentId, amount: minor / 100, currency },
        merchant: { secretKey: SECRET_KEY },
        customer: { id: customer, email },
      }),
    ),
    SESSIONKILL: onSession((session) => {
      session.state = "killed";
      return approved();
    }),
  };

  function api({ method, headers, text }) {
    const isForm = method === "POST" && headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
    const form = Object.fromEntries(new URLSearchParams(isForm ? text : ""));
    if (!Object.hasOwn(actions, form.ACTION)) return error("ERR10056");
    if (Object.entries(CREDENTIALS).some(([name, value]) => form[name] !== value)) return error("ERR10020");
    const violatorParam = Object.keys(LONGEST).find((name) => form[name]?.length > LONGEST[name]);
    if (violatorParam) return error("ERR10012", { violatorParam });
    if (!/^\d+(\.\d\d?)?$/.test(form.AMOUNT ?? "0")) return error("ERR10016");
    return actions[form.ACTION](form);
  }

  function decide(session, isApproved, minor = session.minor) {
    const { pgTranId } = books.record(session, preauthorises ? "PREAUTH" : "SALE", minor, isApproved ? "AP" : "FA");
    session.state = "finished";
    const signed = {
      merchantPaymentId: session.paymentId,
      customerId: session.customer,
      sessionToken: session.token,
      responseCode: isApproved ? "00" : "99",
      random: randomBytes(5).toString("hex"),
    };
    const sdSha512 = createHash("sha512")
      .update([...Object.values(signed), SECRET_KEY].join("|"))
      .digest("hex");
    return { ...signed, responseMsg: isApproved ? "Approved" : "Declined", pgTranId, sdSha512 };
  }

  function page({ method, path, text }) {
    const session = sessions.get(path.slice(PAGE.length));
    if (!isOpen(session)) return html("<p>This payment page is closed.</p>", 410);
    if (method !== "POST") {
      return html(`<p>${(session.minor / 100).toFixed(2)} ${session.currency}</p><form method="post">
        <button name="choice" value="approve">Approve</button> <button name="choice" value="decline">Decline</button></form>`);
    }
    const fields = Object.entries(decide(session, text === "choice=approve")).map(
      ([name, value]) => `<input type="hidden" name="${name}" value="${escaped(value)}">`,
    );
    return html(`<form method="post" action="${escaped(session.returnUrl)}">${fields.join("")}<button>Continue</button></form>
      <script>document.forms[0].submit()</script>`);
  }

  const fake = await startFake((request) => {
    if (request.path === API) return { body: api(request) };
    return request.path.startsWith(PAGE) ? page(request) : { status: 404 };
  });
  const sessionOf = ({ url }) => sessions.get(url.split("/").at(-1));
  const onPage = (payment, ...choice) =>
    isOpen(sessionOf(payment)) ? decide(sessionOf(payment), ...choice) : undefined;

  return {
    ...fake,
    settings: {
      PERRON_PAYTEN_URL: fake.url + API,
      PERRON_PAYTEN_PAGE_URL: fake.url + PAGE,
      PERRON_PAYTEN_MERCHANT: CREDENTIALS.MERCHANT,
      PERRON_PAYTEN_MERCHANT_USER: CREDENTIALS.MERCHANTUSER,
      PERRON_PAYTEN_MERCHANT_PASSWORD: CREDENTIALS.MERCHANTPASSWORD,
      PERRON_PAYTEN_SECRET_KEY: SECRET_KEY,
      PERRON_PAYTEN_TEST: "true",
    },
    books: books.audit,
    /** With `amount`, that is taken in place of what was asked. */
    approve: async (payment, amount = undefined) => onPage(payment, true, amount?.minor),
    decline: async (payment) => onPage(payment, false),
    /** An attempt that the bank decides after the page was closed. */
    approveLate: async (payment) => decide(sessionOf(payment), true),
    /** The next request with this action takes effect, but its reply never arrives. */
    loseReply(action) {
      let count = 0;
      fake.fail("reset", ({ text }) => new URLSearchParams(text).get("ACTION") === action && ++count === 1);
    },
  };
}
