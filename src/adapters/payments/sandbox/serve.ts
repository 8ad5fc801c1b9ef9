import type { Clock } from "../../../model/time.ts";
import type { Ledger } from "../../../ports/booking/ledger.ts";
import { bodyUpTo } from "../../http/body.ts";
import { addressOf, entryOf } from "./address.ts";
import { type Account, amendAccount, approve, close, stateOf } from "./books.ts";
import { choicePage, endedPage, HEADERS, unknownPage } from "./page.ts";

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

const reply = (status: number, html: string | null, headers = {}) =>
  new Response(html, { status, headers: { ...HEADERS, ...headers } });

export async function servePage(request: Request, { ledger, clock, notify }: Serving): Promise<Response> {
  if (!["GET", "HEAD", "POST"].includes(request.method)) return reply(405, null, { allow: "GET, HEAD, POST" });
  const address = addressOf(request.url);
  const entry = entryOf(address);
  const account = await ledger.read<Account>(entry);
  if (!account) return reply(404, unknownPage(request.headers.get("accept-language") ?? ""));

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
