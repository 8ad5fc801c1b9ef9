import * as z from "zod/v4";
import { moneyOf } from "../../../model/money.ts";
import { type Clock, MINUTE } from "../../../model/time.ts";
import type { RequestContext } from "../../../ports/context.ts";
import type { Connect, HttpClient, HttpReply, HttpRequest } from "../../http/http.ts";
import { type SignedIn, signedIn } from "../signed-in.ts";

export const SELLER = "rail-europe";
export const NAME = "Rail Europe";

export interface Account {
  url: string;
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
  pointOfSale: string;
}

export function connectTo(account: Account, connect: Connect, clock: Clock): SignedIn {
  const api = connect({
    name: NAME,
    url: account.url,
    headers: { accept: "application/json", "x-point-of-sale": account.pointOfSale },
    // It shuts a partner out at 4,250 requests in five minutes. Looking must leave room for paid orders.
    budgets: { looking: [{ requests: 3000, perMs: 5 * MINUTE }] },
    whenRefused: "Check PERRON_RAIL_EUROPE_POINT_OF_SALE. It also answers so for a while after too many requests.",
  });
  const tokens = connect({
    name: NAME,
    url: account.tokenUrl,
    whenRefused: "Check PERRON_RAIL_EUROPE_CLIENT_ID and PERRON_RAIL_EUROPE_CLIENT_SECRET.",
  });
  return signedIn(api, { tokens, clock, form: { client_id: account.clientId, client_secret: account.clientSecret } });
}

export type RailEuropeRequest = Pick<HttpRequest<unknown>, "method" | "path" | "query" | "budget" | "readOnly"> & {
  json?: unknown;
};

const requestOf = ({ json, ...call }: RailEuropeRequest, { signal }: RequestContext) => ({
  ...call,
  signal,
  ...(json !== undefined && { body: JSON.stringify(json), headers: { "content-type": "application/json" } }),
});

const parsed = <T>(schema: z.ZodType<T>, reply: HttpReply): T => schema.parse(JSON.parse(reply.text()));

export const ask = <T>(
  api: HttpClient,
  call: RailEuropeRequest,
  schema: z.ZodType<T>,
  context: RequestContext,
): Promise<T> => api.send({ ...requestOf(call, context), read: (reply) => parsed(schema, reply) });

/** Rail Europe's own no. A proxy's error page or a technical fault says nothing of the outcome, and does not fit. */
const Functional = z
  .object({ code: z.string(), type: z.literal("functional").nullish() })
  .refine(({ code }) => code !== "era-technical-error");

const Refusal = Functional.and(z.object({ causes: z.array(Functional).nullish() })).transform(
  ({ code }): Refused => (code === "era-request-validation-error" ? "invalid" : "declined"),
);

type Refused = "invalid" | "declined";

/** For a call that may be turned down. The error's text is not read, as it can quote the travellers. */
export const attempt = <T extends object>(
  api: HttpClient,
  call: RailEuropeRequest,
  schema: z.ZodType<T>,
  context: RequestContext,
): Promise<T | Refused> =>
  api.send<T | Refused>({
    ...requestOf(call, context),
    expect: [400, 404],
    read: (reply) => (reply.status < 400 ? parsed(schema, reply) : parsed(Refusal, reply)),
  });

/** An empty list may be left out or null. */
export const listOf = <T>(item: z.ZodType<T>) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

export const Id = z.string().regex(/^[\w-]+$/);

export const Moment = z.iso.datetime({ offset: true }).transform(Date.parse);

const Amount = z.object({ value: z.union([z.number(), z.string()]), currency: z.string() });

/** The selling price. What Rail Europe bills the operator stands beside it, perhaps in other currencies. */
export const Price = z
  .object({ selling: z.object({ sellingPrice: z.object({ amount: Amount }) }) })
  .transform(({ selling: { sellingPrice } }) => moneyOf(sellingPrice.amount.value, sellingPrice.amount.currency));

const Fees = z.object({ fees: z.object({ items: listOf(z.object({ price: Price })) }).nullish() });

export const PriceAndFees = z.unknown().transform((prices) => ({
  price: Price.parse(prices),
  fees: Fees.parse(prices).fees?.items.map(({ price }) => price) ?? [],
}));
