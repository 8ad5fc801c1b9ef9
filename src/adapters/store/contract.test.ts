import { join } from "node:path";
import { describe } from "vitest";
import { openLedger } from "./sqlite.ts";
import { openOrders } from "./sqlite-orders.ts";
import { closedAfterTest, testFolder } from "./testing/folder.ts";
import { memoryLedger, memoryOrders } from "./testing/memory-orders.ts";
import { ledgerContract, ordersContract } from "./testing/store-contract.ts";

const KEY = "k".repeat(32);

describe("in memory", () => {
  ordersContract(async () => memoryOrders());
  ledgerContract(async () => memoryLedger());
});

describe("in SQLite", () => {
  ordersContract(async () => closedAfterTest(await openOrders({ path: join(testFolder(), "o"), key: KEY })));
  ledgerContract(async () => closedAfterTest(await openLedger(join(testFolder(), "ledger"))));
});
