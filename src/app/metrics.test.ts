import { expect, test } from "vitest";
import { createMetrics } from "./metrics.ts";

const answering = (outcome) => async () => ({ outcome });

test("counts every search, and each sale once however it is learnt of", async () => {
  const metrics = createMetrics(["rail", "idle"]);
  const offers = () => Promise.reject(new Error("down"));
  const seller = metrics.counted({ name: "rail", offers, confirm: answering("open"), findSale: answering("sold") });
  for (let search = 0; search < 5; search++) await expect(seller.offers()).rejects.toThrow("down");
  for (const key of ["a", "b", "c"]) await seller.confirm({}, { key });
  for (const key of ["a", "a", "b"]) await seller.findSale({}, { key });

  const lines = (await metrics.registry.metrics()).split("\n").filter((line) => line.startsWith("perron"));
  expect(lines).toEqual([
    'perron_seller_searches_total{seller="rail"} 5',
    'perron_seller_searches_total{seller="idle"} 0',
    'perron_seller_sales_total{seller="rail"} 2',
    'perron_seller_sales_total{seller="idle"} 0',
    'perron_seller_look_to_book_ratio{seller="rail"} 2.5',
    'perron_seller_look_to_book_ratio{seller="idle"} 0',
  ]);
});

test("a seller that cannot be asked about a sale stays so", () => {
  expect(createMetrics(["rail"]).counted({ name: "rail" }).findSale).toBeUndefined();
});
