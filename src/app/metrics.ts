import { LRUCache } from "lru-cache";
import { Counter, Gauge, Registry } from "prom-client";
import type { Seller, Selling } from "../ports/booking/seller.ts";

export interface Metrics {
  /** The same seller, with its searches and sales counted. Contracts cap their ratio. */
  counted(seller: Seller): Seller;
  registry: Registry;
}

/** Counts from the start of this process. */
export function createMetrics(sellerNames: string[]): Metrics {
  const registry = new Registry();
  const bySeller = { labelNames: ["seller"], registers: [registry] };
  const searches = new Counter({ name: "perron_seller_searches_total", help: "Searches for offers.", ...bySeller });
  const sales = new Counter({
    name: "perron_seller_sales_total",
    help: "Sales that it confirmed.",
    ...bySeller,
  });
  new Gauge({
    name: "perron_seller_look_to_book_ratio",
    help: "Searches for each sale, or all searches while there is no sale.",
    ...bySeller,
    async collect() {
      for (const seller of sellerNames) {
        this.set({ seller }, (await countOf(searches, seller)) / Math.max(1, await countOf(sales, seller)));
      }
    },
  });
  for (const seller of sellerNames) for (const counter of [searches, sales]) counter.inc({ seller }, 0);

  // Recovery may hear of one sale more than once.
  const sold = new LRUCache<string, true>({ max: 10_000 });
  function noted(seller: string, key: string, selling: Selling): Selling {
    if (selling.outcome === "sold" && !sold.has(key)) {
      sold.set(key, true);
      sales.inc({ seller });
    }
    return selling;
  }

  function counted(seller: Seller): Seller {
    const { name, findSale } = seller;
    return {
      ...seller,
      offers(query, context) {
        searches.inc({ seller: name });
        return seller.offers(query, context);
      },
      confirm: async (hold, request) => noted(name, request.key, await seller.confirm(hold, request)),
      findSale:
        findSale && (async (hold, request) => noted(name, request.key, await findSale.call(seller, hold, request))),
    };
  }

  return { counted, registry };
}

const countOf = async (counter: Counter, seller: string): Promise<number> =>
  (await counter.get()).values.find(({ labels }) => labels.seller === seller)?.value ?? 0;
